package dev.baton.recipe.matching.evaluation;

import com.google.common.base.Ascii;
import dev.baton.recipe.matching.Match;
import dev.baton.recipe.matching.Ranking;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Accumulates the results of trials into accuracy metrics. Thread-safe. */
public final class Figures {
  private record Answer(boolean present, boolean served, boolean first, boolean inTopThree) {}

  private final Map<Trial.Kind, List<Answer>> answers = new EnumMap<>(Trial.Kind.class);

  public synchronized void add(Trial trial, Ranking<String> ranking) {
    int place = ranking.nearest(3).stream().map(Match::id).toList().indexOf(trial.group());
    answers
        .computeIfAbsent(trial.kind(), first -> new ArrayList<>())
        .add(new Answer(trial.isPresent(), ranking.served().isPresent(), place == 0, place >= 0));
  }

  /** Counts and percentages for each kind of wording that was asked. */
  public synchronized List<Map<String, Object>> rows(String label) {
    return answers.entrySet().stream()
        .map(kind -> row(label, kind.getKey(), kind.getValue()))
        .toList();
  }

  private static Map<String, Object> row(String label, Trial.Kind kind, List<Answer> answers) {
    List<Answer> present = answers.stream().filter(Answer::present).toList();
    List<Answer> absent = answers.stream().filter(answer -> !answer.present()).toList();
    var row = new LinkedHashMap<String, Object>();
    row.put("templates", label);
    row.put("wording", Ascii.toLowerCase(kind.name()));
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
