package dev.baton.recipe.matching.evaluation;

import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Match;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.Ranking;
import dev.baton.recipe.matching.Wording;
import dev.baton.recipe.matching.evaluation.Inputs.Opposite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Measures the shipped matcher. Of an asked task it sees the words and nothing else. */
public final class Evaluation {
  private record Answer(boolean present, boolean served, boolean first, boolean inTopThree) {}

  private final Matcher matcher;

  public Evaluation(Matcher matcher) {
    this.matcher = matcher;
  }

  /** A row of counts and percentages for each kind of wording. */
  public List<Map<String, Object>> figures(
      String label, List<Split> splits, Groups groups, List<Example> paraphrases) {
    var answers = new LinkedHashMap<String, List<Answer>>();
    for (Split split : splits) {
      for (Example example : split.asked()) {
        ask(answers, "same", example.intent(), groups.of(example), split);
        ask(answers, "reworded", example.reworded(), groups.of(example), split);
      }
      paraphrases.stream()
          .filter(example -> example.site().equals(split.site()))
          .forEach(
              example -> ask(answers, "paraphrase", example.intent(), groups.of(example), split));
    }
    return answers.entrySet().stream()
        .map(kind -> row(label, kind.getKey(), kind.getValue()))
        .toList();
  }

  /** How many are served, each against its one recipe, which writes. */
  public long served(List<Opposite> opposites) {
    return opposites.stream()
        .filter(
            pair -> {
              String wording = Wording.of(pair.stored(), pair.values());
              var recipe = new Candidate<>(0, wording, List.copyOf(pair.values().keySet()), true);
              return matcher.rank(pair.asked(), List.of(recipe)).served().isPresent();
            })
        .count();
  }

  private void ask(
      Map<String, List<Answer>> answers, String kind, String task, String group, Split split) {
    if (!task.isBlank()) {
      Ranking<String> ranking = matcher.rank(task, split.site(), split.stored());
      List<String> nearest = ranking.nearest(3).stream().map(Match::id).toList();
      answers
          .computeIfAbsent(kind, first -> new ArrayList<>())
          .add(
              new Answer(
                  split.holds(group),
                  ranking.served().isPresent(),
                  nearest.indexOf(group) == 0,
                  nearest.contains(group)));
    }
  }

  private static Map<String, Object> row(String label, String kind, List<Answer> answers) {
    List<Answer> present = answers.stream().filter(Answer::present).toList();
    List<Answer> absent = answers.stream().filter(answer -> !answer.present()).toList();
    var row = new LinkedHashMap<String, Object>();
    row.put("templates", label);
    row.put("wording", kind);
    row.put("asked", present.size());
    row.put("top_1", percent(present, Answer::first));
    row.put("top_3", percent(present, Answer::inTopThree));
    row.put("rightly_served", percent(present, answer -> answer.served() && answer.first()));
    row.put("wrongly_served", percent(present, answer -> answer.served() && !answer.first()));
    row.put("absent", absent.size());
    row.put("absent_served", percent(absent, Answer::served));
    return row;
  }

  private static double percent(List<Answer> answers, Predicate<Answer> counts) {
    return Math.round(
            1000.0 * answers.stream().filter(counts).count() / Math.max(1, answers.size()))
        / 10.0;
  }
}
