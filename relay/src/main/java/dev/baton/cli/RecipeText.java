package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import java.util.ArrayList;
import java.util.stream.Stream;

/** Formats a recipe for the terminal. */
final class RecipeText {
  private RecipeText() {}

  static String of(StoredRecipe stored) {
    Recipe recipe = stored.recipe();
    var lines = new ArrayList<String>();
    lines.add(recipe.title());
    lines.add(
        "%s version %d on %s%s: %s, %s"
            .formatted(
                stored.id(),
                stored.version(),
                recipe.site(),
                recipe.scope(),
                recipe.source(),
                stored.health()));
    recipe.wordings().forEach(wording -> lines.add("Asked for as: " + wording));
    for (Recipe.Parameter parameter : recipe.parameters()) {
      lines.add("Parameter {" + parameter.name() + "}: " + parameter.description());
    }
    if (recipe.fastestPath() != null) {
      lines.add("Fastest path: " + recipe.fastestPath());
    }
    for (int i = 0; i < recipe.steps().size(); i++) {
      lines.add("%3d. %s".formatted(i + 1, of(recipe.steps().get(i))));
    }
    return lines.stream().map(RecipeText::printable).collect(joining("\n"));
  }

  private static String of(Step step) {
    return Stream.of(
            step.action().toString(),
            step.url(),
            step.locator(),
            step.value(),
            step.key(),
            Joiner.on(' ').withKeyValueSeparator('=').join(step.arguments()),
            step.description().isEmpty() ? "" : "(" + step.description() + ")",
            step.irreversible() ? "[irreversible]" : "",
            step.safe() ? "[marked safe]" : "")
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }

  /**
   * Replaces control characters, so that text from a site or a file cannot control the terminal.
   */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
