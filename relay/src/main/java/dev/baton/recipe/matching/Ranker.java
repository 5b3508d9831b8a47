package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Ranks candidates for one task, and decides whether to serve the first. The task is compared with
 * each wording once, however many lists are ranked. Not thread-safe.
 */
public final class Ranker {
  private static final int MAX_TASK_WORDS = 500;
  private static final int MAX_EMBEDDED = 300;
  private static final int MAX_COMPARED = 48;
  private static final int SHARED_WORDS_PER_DIFFERENCE = 4;

  private record Task(Phrase phrase, boolean isCut, Optional<Embedding> meaning) {}

  private record Scored<K>(Candidate<K> candidate, Score score) {
    Match<K> match() {
      return new Match<>(candidate, score.fraction(), score.pair().values());
    }
  }

  private final String text;
  private final String host;
  private final ModelLoader model;
  private final Function<Candidate<?>, ParsedWording> wordings;
  private final Map<Boolean, Task> tasks = new HashMap<>();
  private final Map<List<?>, Score> scores = new HashMap<>();

  Ranker(
      String text, String host, ModelLoader model, Function<Candidate<?>, ParsedWording> wordings) {
    this.text = text;
    this.host = host;
    this.model = model;
    this.wordings = wordings;
  }

  public <K> Ranking<K> rank(List<Candidate<K>> candidates) {
    List<Scored<K>> all =
        best(shortlist(candidates).stream().map(this::scored).toList(), one -> one.score.order());
    List<Match<K>> matches = firstOfEachRecipe(all);
    if (all.isEmpty() || all.get(0).score.ruledOut()) {
      return new Ranking<>(matches, Confidence.NONE, List.of());
    }
    Score first = all.get(0).score;
    // Among recipes with the same wording, the caller chooses by scope and source.
    List<Match<K>> ties =
        firstOfEachRecipe(
            all.stream()
                .filter(one -> !one.score.ruledOut() && one.score.hasSameWording(first))
                .toList());
    Set<K> tied = ties.stream().map(Match::id).collect(toSet());
    Confidence confidence =
        confidence(
            first.pair(),
            all.stream()
                .filter(one -> !tied.contains(one.candidate.id()))
                .map(one -> one.score.pair())
                .toList());
    return new Ranking<>(matches, confidence, confidence == Confidence.NONE ? List.of() : ties);
  }

  private static Confidence confidence(Comparison first, List<Comparison> rivals) {
    long shared = first.sharedWords();
    boolean contested =
        rivals.stream()
            .anyMatch(
                rival ->
                    rival.sharedWords() > shared
                        || (rival.sharedWords() == shared
                            && !rival.hasDoubtfulValue()
                            && rival.differences() <= first.differences()));
    if ((contested && !first.exact) || first.differences() * SHARED_WORDS_PER_DIFFERENCE > shared) {
      return Confidence.NONE;
    }
    return first.isComplete() ? Confidence.SURE : Confidence.BORDERLINE;
  }

  /** Limits the work on a large site, by shared words and then by meaning. */
  private <K> List<Candidate<K>> shortlist(List<Candidate<K>> all) {
    if (all.size() <= MAX_COMPARED) {
      return all;
    }
    Task task = task(false);
    Set<Object> known = task.phrase.tokens().stream().flatMap(Token::meanings).collect(toSet());
    ToDoubleFunction<Candidate<K>> overlap = one -> wordings.apply(one).overlap(known);
    ToDoubleFunction<Candidate<K>> similarity =
        one ->
            task.meaning
                .flatMap(asked -> embedding(wordings.apply(one)).map(asked::similarity))
                .orElse(0.0);
    return best(
            best(all, overlap).subList(0, Math.min(all.size(), MAX_EMBEDDED)),
            one -> overlap.applyAsDouble(one) + similarity.applyAsDouble(one))
        .subList(0, MAX_COMPARED);
  }

  private <K> Scored<K> scored(Candidate<K> one) {
    List<?> key = List.of(one.wording(), one.parameters(), one.options(), one.writes());
    return new Scored<>(one, scores.computeIfAbsent(key, first -> score(one)));
  }

  private Score score(Candidate<?> candidate) {
    ParsedWording wording = wordings.apply(candidate);
    Task task = task(wording.splitsWords());
    var pair = new Comparison(task.phrase, wording, candidate.writes());
    return Score.of(pair, task.isCut || Objections.any(pair), task.meaning, embedding(wording));
  }

  private Optional<Embedding> embedding(ParsedWording wording) {
    return model.embedCached(wording.phrase().words());
  }

  private Task task(boolean splitsWords) {
    return tasks.computeIfAbsent(
        splitsWords,
        first -> {
          List<Token> tokens = Tokenizer.ofTask(text, host, splitsWords);
          var phrase = new Phrase(text, tokens.stream().limit(MAX_TASK_WORDS).toList());
          return new Task(phrase, phrase.size() < tokens.size(), model.embed(phrase.words()));
        });
  }

  private static <K> List<Match<K>> firstOfEachRecipe(List<Scored<K>> all) {
    var seen = new HashSet<K>();
    return all.stream().filter(one -> seen.add(one.candidate.id())).map(Scored::match).toList();
  }

  /** Sorts the highest score first. Equal scores keep their order. */
  private static <T> List<T> best(List<T> all, ToDoubleFunction<T> score) {
    double[] scores = all.stream().mapToDouble(score).toArray();
    return IntStream.range(0, scores.length)
        .boxed()
        .sorted(comparingDouble(at -> -scores[at]))
        .map(all::get)
        .toList();
  }
}
