package dev.baton.recipe.learning;

import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.Recipe;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that a recipe is learned from. An agent's work, a person's demonstration and a DevTools
 * recording each become a lesson. It holds typed values, so it is never stored or logged.
 *
 * @param typedBefore the fills of earlier work on the page, which its URL may still show
 * @param wordings the task's text, then other ways to phrase it, with any secret masked
 * @param given the values that vary, by the parameter names that the teacher chose
 * @param fixed the typed values that the teacher wants the recipe to keep
 * @param skip the numbers of the steps to leave out
 */
public record Lesson(
    Recipe.Source source,
    List<Entry> journal,
    List<Entry> typedBefore,
    List<String> wordings,
    Map<String, String> given,
    Set<String> fixed,
    Set<Integer> skip) {

  public static Lesson of(
      Recipe.Source source, List<Entry> journal, String task, Map<String, String> given) {
    return new Lesson(source, journal, List.of(), List.of(task), given, Set.of(), Set.of());
  }

  String task() {
    return wordings.get(0);
  }

  @Override
  public String toString() {
    return "a lesson of " + journal.size() + " entries";
  }
}
