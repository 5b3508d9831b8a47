package dev.baton.recipe.files;

import dev.baton.recipe.Health;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeRules;
import org.jspecify.annotations.Nullable;

/** One entry of a file that is being imported. */
public sealed interface Entry {
  /** Where it stands in the file, such as {@code entry 12}. */
  String place();

  /** A recipe that passes the rules, with what an export says of it besides. */
  record Usable(
      String place, Recipe recipe, @Nullable RecipeId id, int version, Health health, int failures)
      implements Entry {}

  /** {@code reason} quotes nothing of the entry, so that like ones can be counted together. */
  record Unusable(String place, String reason) implements Entry {}

  static Entry of(String place, Recipe recipe) {
    return checked(new Usable(place, recipe, null, 1, Health.UNPROVEN, 0));
  }

  static Entry checked(Usable entry) {
    return RecipeRules.check(entry.recipe)
        .<Entry>map(problem -> new Unusable(entry.place + ", " + problem.place(), problem.reason()))
        .orElse(entry);
  }
}
