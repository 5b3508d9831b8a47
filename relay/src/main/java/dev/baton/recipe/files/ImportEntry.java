package dev.baton.recipe.files;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeRules;
import org.jspecify.annotations.Nullable;

/** One entry of a file that is being imported. */
public sealed interface ImportEntry {
  /** Where it stands in the file, such as {@code entry 12}. */
  String place();

  /** A recipe that passes the rules, with what an export says of it besides. */
  record Usable(
      String place,
      Recipe recipe,
      @Nullable RecipeId id,
      int version,
      RecipeHealth health,
      int failures)
      implements ImportEntry {}

  /** {@code reason} quotes nothing of the entry, so that like ones can be counted together. */
  record Unusable(String place, String reason) implements ImportEntry {}

  static ImportEntry of(String place, Recipe recipe) {
    return checked(new Usable(place, recipe, null, 1, RecipeHealth.UNPROVEN, 0));
  }

  static ImportEntry checked(Usable entry) {
    return RecipeRules.check(entry.recipe)
        .<ImportEntry>map(
            problem -> new Unusable(entry.place + ", " + problem.place(), problem.reason()))
        .orElse(entry);
  }
}
