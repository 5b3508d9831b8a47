package dev.baton.recipe.matching.evaluation;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMultiset;
import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.Ranker;
import dev.baton.recipe.matching.Ranking;
import dev.baton.recipe.matching.Ranking.Match;
import dev.baton.recipe.matching.Wording;
import dev.baton.recipe.matching.evaluation.Inputs.Example;
import dev.baton.recipe.matching.evaluation.Inputs.Opposite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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

  /** One task, asked of one split's recipes. {@code group} is the id of the right ones. */
  private record Trial(String task, String group, Split split) {}

  /** {@code place} is that of the right recipe, from 1. */
  private record Answer(boolean present, boolean served, int place) {}

  /** How many candidates an agent is shown when nothing is served. */
  private static final int OFFERED = 5;

  private final Matcher matcher;

  public Evaluation(Matcher matcher) {
    this.matcher = matcher;
  }

  /** One row of metrics for each kind of wording. {@code label} says how templates are grouped. */
  public List<Map<String, Object>> figures(
      String label,
      Function<Example, String> groups,
      List<Example> tasks,
      List<Example> paraphrases,
      int splits) {
    var trials = ArrayListMultimap.<String, Trial>create();
    for (Split split : Split.of(tasks, groups, splits)) {
      for (Example example : split.asked()) {
        trials.put("same", new Trial(example.intent(), groups.apply(example), split));
        if (!example.reworded().isBlank()) {
          trials.put("reworded", new Trial(example.reworded(), groups.apply(example), split));
        }
      }
      for (Example example : paraphrases) {
        if (example.site().equals(split.site())) {
          trials.put("paraphrase", new Trial(example.intent(), groups.apply(example), split));
        }
      }
    }
    return Stream.of("same", "reworded", "paraphrase")
        .filter(trials::containsKey)
        .map(kind -> row(label, kind, trials.get(kind)))
        .toList();
  }

  private static Answer answer(Trial trial, Ranker<String> ranker) {
    Ranking<String> ranking = ranker.rank(trial.split.stored());
    boolean present = trial.split.stored().stream().anyMatch(one -> one.id().equals(trial.group));
    int place = ranking.matches().stream().map(Match::id).toList().indexOf(trial.group);
    return new Answer(
        present, ranking.served().isPresent(), place < 0 ? Integer.MAX_VALUE : place + 1);
  }

  private Map<String, Object> row(String label, String kind, List<Trial> trials) {
    var answers = new ArrayList<Answer>();
    // One ranker answers a task in every split, which saves most of the work.
    var byTask = trials.stream().collect(groupingBy(one -> List.of(one.task, one.split.site())));
    byTask.forEach(
        (taskAndSite, same) -> {
          Ranker<String> ranker = matcher.ranker(taskAndSite.get(0), taskAndSite.get(1));
          same.forEach(trial -> answers.add(answer(trial, ranker)));
        });
    List<Answer> present = answers.stream().filter(Answer::present).toList();
    List<Answer> absent = answers.stream().filter(answer -> !answer.present).toList();
    var row = new LinkedHashMap<String, Object>();
    row.put("templates", label);
    row.put("wording", kind);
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
      Optional<Match<Integer>> match = matcher.rank(pair.asked(), "", List.of(recipe)).served();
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
