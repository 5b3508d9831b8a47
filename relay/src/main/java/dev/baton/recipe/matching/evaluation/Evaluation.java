package dev.baton.recipe.matching.evaluation;

import com.google.common.collect.ImmutableMultiset;
import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Match;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.Ranker;
import dev.baton.recipe.matching.Wording;
import dev.baton.recipe.matching.evaluation.Inputs.Opposite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Measures the shipped matcher, which gets a task's text and site but none of its labels. */
public final class Evaluation {
  /**
   * The results for tasks that ask for the opposite of their recipe.
   *
   * @param exchanged tasks that only swap two values, as "from B to A" does, and were served with
   *     the values swapped too, which is correct
   * @param served all other tasks that were served, which is wrong
   */
  public record Opposites(int asked, int served, int exchanged) {}

  private final Matcher matcher;

  public Evaluation(Matcher matcher) {
    this.matcher = matcher;
  }

  /** One row of metrics for each labelled grouping of templates and each kind of wording. */
  public List<Map<String, Object>> figures(
      List<Example> tasks, List<Example> paraphrases, Map<String, Groups> groupings, int splits) {
    record Counted(Trial trial, Figures figures) {}
    var figures = new LinkedHashMap<String, Figures>();
    var bySiteAndTask = new HashMap<List<String>, List<Counted>>();
    groupings.forEach(
        (label, groups) -> {
          Figures counts = figures.computeIfAbsent(label, first -> new Figures());
          for (Trial trial : Trial.all(tasks, paraphrases, groups, splits)) {
            bySiteAndTask
                .computeIfAbsent(
                    List.of(trial.split().site(), trial.task()), key -> new ArrayList<>())
                .add(new Counted(trial, counts));
          }
        });
    bySiteAndTask.values().parallelStream()
        .forEach(
            sameTask -> {
              Trial first = sameTask.get(0).trial();
              Ranker ranker = matcher.ranker(first.task(), first.split().site());
              for (Counted one : sameTask) {
                one.figures().add(one.trial(), ranker.rank(one.trial().split().stored()));
              }
            });
    var rows = new ArrayList<Map<String, Object>>();
    figures.forEach((label, counted) -> rows.addAll(counted.rows(label)));
    return rows;
  }

  /** Ranks each opposite task against only its own recipe, which is marked as writing. */
  public Opposites evaluateOpposites(List<Opposite> opposites) {
    int served = 0;
    int exchanged = 0;
    for (Opposite pair : opposites) {
      String wording = Wording.of(pair.stored(), pair.values());
      var recipe = new Candidate<>(0, wording, List.copyOf(pair.values().keySet()), true);
      Optional<Match<Integer>> match = matcher.rank(pair.asked(), List.of(recipe)).served();
      if (match.filter(one -> areExchanged(pair.values(), one.values())).isPresent()) {
        exchanged++;
      } else if (match.isPresent()) {
        served++;
      }
    }
    return new Opposites(opposites.size(), served, exchanged);
  }

  private static boolean areExchanged(Map<String, String> stored, Map<String, String> read) {
    return !stored.equals(read)
        && ImmutableMultiset.copyOf(stored.values())
            .equals(ImmutableMultiset.copyOf(read.values()));
  }
}
