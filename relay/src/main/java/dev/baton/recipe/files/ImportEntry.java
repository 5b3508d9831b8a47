package dev.baton.recipe.files;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a file that is being imported. */
public sealed interface ImportEntry {
  /** The position in the file, such as {@code entry 12}. */
  String place();

  /**
   * A valid recipe, with the id, version and health that an export gives for it.
   *
   * @param warnings where the recipe differs from the entry; they never quote a typed value
   */
  record Usable(
      String place,
      Recipe recipe,
      @Nullable RecipeId id,
      int version,
      RecipeHealth health,
      int failures,
      List<String> warnings)
      implements ImportEntry {}

  /** {@code reason} never quotes the entry, so that equal reasons can be counted together. */
  record Unusable(String place, String reason) implements ImportEntry {}

  static ImportEntry of(String place, Recipe recipe, List<String> warnings) {
    return validate(new Usable(place, recipe, null, 1, RecipeHealth.UNPROVEN, 0, warnings));
  }

  static ImportEntry validate(Usable entry) {
    return RecipeRules.check(entry.recipe)
        .<ImportEntry>map(
            problem -> new Unusable(entry.place + ", " + problem.place(), problem.reason()))
        .orElse(entry);
  }
}
