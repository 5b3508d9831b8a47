package dev.baton.recipe.matching.evaluation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMultiset;
import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Match;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.Ranker;
import dev.baton.recipe.matching.Ranking;
import dev.baton.recipe.matching.Wording;
import dev.baton.recipe.matching.evaluation.Inputs.Opposite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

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

  /** {@code place} is that of the right recipe, from 1. */
  private record Answer(Trial trial, boolean served, int place) {}

  /** How many candidates an agent is shown when nothing is served. */
  private static final int OFFERED = 5;

  private final Matcher matcher;

  public Evaluation(Matcher matcher) {
    this.matcher = matcher;
  }

  /** One row of metrics for each labelled grouping of templates and each kind of wording. */
  public List<Map<String, Object>> figures(
      List<Example> tasks, List<Example> paraphrases, Map<String, Groups> groupings, int splits) {
    var rows = new ArrayList<Map<String, Object>>();
    groupings.forEach(
        (label, groups) ->
            Trial.all(tasks, paraphrases, groups, splits).stream()
                .collect(groupingBy(trial -> List.of(trial.split().site(), trial.task())))
                .values()
                .parallelStream()
                .flatMap(this::answer)
                .collect(groupingBy(answer -> answer.trial.kind(), TreeMap::new, toList()))
                .forEach((kind, answers) -> rows.add(row(label, kind, answers))));
    return rows;
  }

  private Stream<Answer> answer(List<Trial> sameTask) {
    Ranker ranker = matcher.ranker(sameTask.get(0).task(), sameTask.get(0).split().site());
    return sameTask.stream()
        .map(
            trial -> {
              Ranking<String> ranking = ranker.rank(trial.split().stored());
              int place = ranking.matches().stream().map(Match::id).toList().indexOf(trial.group());
              return new Answer(
                  trial, ranking.served().isPresent(), place < 0 ? Integer.MAX_VALUE : place + 1);
            });
  }

  private static Map<String, Object> row(String label, Trial.Kind kind, List<Answer> answers) {
    List<Answer> present = answers.stream().filter(answer -> answer.trial.isPresent()).toList();
    List<Answer> absent = answers.stream().filter(answer -> !answer.trial.isPresent()).toList();
    var row = new LinkedHashMap<String, Object>();
    row.put("templates", label);
    row.put("wording", Ascii.toLowerCase(kind.name()));
    row.put("asked", present.size());
    row.put("top_1", percent(present, answer -> answer.place == 1));
    row.put("top_3", percent(present, answer -> answer.place <= 3));
    row.put("offered", percent(present, answer -> answer.place <= (answer.served ? 1 : OFFERED)));
    row.put("rightly_served", percent(present, answer -> answer.served && answer.place == 1));
    row.put("wrongly_served", percent(present, answer -> answer.served && answer.place > 1));
    row.put("absent", absent.size());
    row.put("absent_served", percent(absent, Answer::served));
    return row;
  }

  private static double percent(List<Answer> answers, Predicate<Answer> counts) {
    long count = answers.stream().filter(counts).count();
    return Math.round(1000.0 * count / Math.max(1, answers.size())) / 10.0;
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
