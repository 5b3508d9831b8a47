package dev.baton.recipe.outcomes;

import dev.baton.failure.FailureException;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.RecipeLearner;
import dev.baton.recipe.learning.Spelling;
import dev.baton.url.PercentEncoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Mends a broken recipe from the way by which the agent still got to its last page. */
final class RecipeRepair {
  private RecipeRepair() {}

  /** Empty unless that way takes the same parameters, and the very same irreversible steps. */
  static Optional<Recipe> from(Recipe broken, List<Entry> journal, Map<String, String> known) {
    // Without either, any page at all would do for the end.
    if (broken.lastPage() == null && broken.parameters().isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> values = withTyped(broken, journal, known);
    var expected = new Expectation(broken, values);
    IntStream ends =
        IntStream.rangeClosed(1, journal.size()).filter(n -> isEnd(journal.get(n - 1), expected));
    // Where nothing describes the last page, what follows the first fitting one is other work.
    int end = (broken.lastPage() == null ? ends.min() : ends.max()).orElse(0);
    return learn(journal.subList(0, end), values)
        .filter(learned -> namesOf(learned).equals(namesOf(broken)))
        .filter(learned -> irreversibleOf(learned).equals(irreversibleOf(broken)))
        .map(learned -> broken.withSteps(learned.steps()).withFastestPath(learned.fastestPath()))
        .filter(mended -> !mended.equals(broken) && RecipeRules.check(mended).isEmpty());
  }

  private static boolean isEnd(Entry entry, Expectation expected) {
    String url = PercentEncoding.decode(entry.landing().url());
    return entry.code() == null
        && expected.objectionTo(entry.landing()).isEmpty()
        && (expected.recipe().lastPage() != null
            || namesOf(expected.recipe()).stream()
                .map(expected.values()::get)
                .allMatch(value -> value != null && Spelling.occursIn(url, value)));
  }

  private static Optional<Recipe> learn(List<Entry> journal, Map<String, String> values) {
    try {
      return Optional.of(RecipeLearner.recipeOf(journal, "mend", values));
    } catch (FailureException nothingToLearn) {
      return Optional.empty();
    }
  }

  /** With one field on each side, there is no doubt which value is whose. */
  private static Map<String, String> withTyped(
      Recipe recipe, List<Entry> journal, Map<String, String> known) {
    var values = new HashMap<>(known);
    List<String> names =
        recipe.steps().stream()
            .flatMap(step -> Template.namesIn(step.value()).stream())
            .filter(name -> !known.containsKey(name))
            .toList();
    List<String> typed =
        RecipeLearner.typedIn(journal).stream()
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
        .map(step -> step.action() + " " + step.locator() + " " + step.description())
        .toList();
  }
}
