package dev.baton.recipe.outcomes;

import dev.baton.failure.FailureException;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.Lesson;
import dev.baton.recipe.learning.RecipeLearner;
import dev.baton.recipe.learning.Spelling;
import dev.baton.url.PercentEncoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Repairs a broken recipe from the journal of an agent that still reached its last page. */
final class RecipeRepair {
  private RecipeRepair() {}

  /** Empty unless the agent's route has the same parameters and the same irreversible steps. */
  static Optional<Recipe> repair(Recipe broken, List<Entry> journal, Map<String, String> known) {
    // With no last page and no parameters, any page would be accepted as the end.
    if (broken.lastPage() == null && broken.parameters().isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> values = withTypedValue(broken, journal, known);
    var lastPageCheck = new LastPageCheck(broken, values);
    IntStream ends =
        IntStream.rangeClosed(1, journal.size())
            .filter(n -> isEnd(journal.get(n - 1), lastPageCheck));
    // Without a described last page, whatever follows the first matching page is unrelated work.
    int end = (broken.lastPage() == null ? ends.min() : ends.max()).orElse(0);
    return learn(journal.subList(0, end), values)
        .filter(learned -> namesOf(learned).equals(namesOf(broken)))
        .filter(learned -> irreversibleOf(learned).equals(irreversibleOf(broken)))
        .map(learned -> broken.withSteps(learned.steps()).withFastestPath(learned.fastestPath()))
        .filter(repaired -> !repaired.equals(broken) && RecipeRules.check(repaired).isEmpty());
  }

  private static boolean isEnd(Entry entry, LastPageCheck lastPageCheck) {
    String url = PercentEncoding.decode(entry.pageInfo().url());
    return entry.code() == null
        && lastPageCheck.mismatchReason(entry.pageInfo()).isEmpty()
        && (lastPageCheck.recipe().lastPage() != null
            || namesOf(lastPageCheck.recipe()).stream()
                .map(lastPageCheck.values()::get)
                .allMatch(value -> value != null && Spelling.occursIn(url, value)));
  }

  private static Optional<Recipe> learn(List<Entry> journal, Map<String, String> values) {
    try {
      return Optional.of(
          RecipeLearner.learn(Lesson.of(Recipe.Source.LEARNED, journal, "repair", values))
              .recipe());
    } catch (FailureException nothingToLearn) {
      return Optional.empty();
    }
  }

  /** If exactly one parameter is unknown and one other value was typed, pairs them. */
  private static Map<String, String> withTypedValue(
      Recipe recipe, List<Entry> journal, Map<String, String> known) {
    var values = new HashMap<>(known);
    List<String> names =
        recipe.steps().stream()
            .flatMap(step -> Template.namesIn(step.value()).stream())
            .filter(name -> !known.containsKey(name))
            .toList();
    List<String> typed =
        RecipeLearner.typedValues(journal).stream()
            .filter(value -> !known.containsValue(value))
            .toList();
    if (names.size() == 1 && typed.size() == 1) {
      values.put(names.get(0), typed.get(0));
    }
    return values;
  }

  private static Set<String> namesOf(Recipe recipe) {
    return Set.copyOf(recipe.parameterNames());
  }

  private static List<String> irreversibleOf(Recipe recipe) {
    return recipe.steps().stream()
        .filter(Step::irreversible)
        .map(
            step ->
                step.action() + " " + step.locator() + " " + step.description() + step.arguments())
        .toList();
  }
}
