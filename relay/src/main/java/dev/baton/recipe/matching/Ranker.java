package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;

import dev.baton.recipe.matching.Ranking.Match;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Ranks candidates for one task, and decides whether to serve the first. The task is compared with
 * each wording once, however many lists are ranked. Not thread-safe.
 */
public final class Ranker<K> {
  private static final int MAX_COMPARED = 100;

  private record Scored<K>(K id, Comparison pair, boolean ruledOut, double score) {}

  private final Phrase task;
  private final Phrase taskInParts;
  private final float[] meaning;
  private final ModelLoader model;
  private final Function<String, Phrase> wordings;
  private final Map<Candidate<K>, Scored<K>> scores = new HashMap<>();

  Ranker(String text, String host, ModelLoader model, Function<String, Phrase> wordings) {
    this.model = model;
    this.wordings = wordings;
    task = Tokenizer.task(text, host, false);
    taskInParts = Tokenizer.task(text, host, true);
    meaning = model.embed(task.gist());
  }

  public Ranking<K> rank(List<Candidate<K>> candidates) {
    List<Scored<K>> all =
        shortlist(candidates)
            .map(one -> scores.computeIfAbsent(one, this::score))
            .sorted(comparingDouble(one -> -one.score))
            .toList();
    List<Match<K>> matches = firstOfEachRecipe(all.stream());
    if (all.isEmpty() || all.get(0).ruledOut) {
      return new Ranking<>(matches, List.of(), false);
    }
    Comparison first = all.get(0).pair;
    List<String> shape = first.wording.shape();
    // Among recipes with the same wording, the caller chooses by scope and source.
    List<Match<K>> ties =
        firstOfEachRecipe(
            all.stream().filter(one -> !one.ruledOut && one.pair.wording.shape().equals(shape)));
    List<K> tied = ties.stream().map(Match::id).toList();
    boolean contested =
        !first.exact
            && all.stream().anyMatch(one -> !tied.contains(one.id) && one.pair.rivals(first));
    return new Ranking<>(matches, contested ? List.of() : ties, !contested && first.isComplete());
  }

  /** Limits the work on a large site to the wordings that have most words in the task. */
  private Stream<Candidate<K>> shortlist(List<Candidate<K>> all) {
    return all.stream()
        .map(one -> Map.entry(one, wordings.apply(one.template()).overlap(task)))
        .sorted(comparingDouble(one -> -one.getValue()))
        .limit(MAX_COMPARED)
        .map(Map.Entry::getKey);
  }

  private Scored<K> score(Candidate<K> one) {
    Phrase wording = wordings.apply(one.template());
    var pair = new Comparison(wording.splitsWords() ? taskInParts : task, wording, one);
    boolean ruledOut = Objections.any(pair);
    double score = pair.score(Embedder.similarity(meaning, model.embedCached(wording.gist())));
    if (!ruledOut && pair.isComplete()) {
      // Exact matches come first, then other complete ones, each by the words that they share.
      score += (pair.exact ? 1e8 : 1e4) * (1 + pair.sharedWords());
    }
    return new Scored<>(one.id(), pair, ruledOut, score);
  }

  private List<Match<K>> firstOfEachRecipe(Stream<Scored<K>> all) {
    var seen = new HashSet<K>();
    return all.filter(one -> seen.add(one.id))
        .map(one -> new Match<>(one.id, one.pair.values()))
        .toList();
  }
}
