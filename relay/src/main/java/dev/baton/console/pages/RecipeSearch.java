package dev.baton.console.pages;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.baton.failure.FailureException;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Template;

/** Spells the words of a search as a recipe's row stores them. */
final class RecipeSearch {
  private RecipeSearch() {}

  static String termOf(String word) {
    if (Enums.getIfPresent(RecipeHealth.class, Ascii.toUpperCase(word)).isPresent()) {
      // From the start of a word, so that proven does not find unproven.
      return " " + word;
    }
    if (word.matches("(?i)(https?://|www\\.).+|[^/]+\\.[^/]+/.*")) {
      try {
        return RecipeSite.parse(word).name();
      } catch (FailureException noSite) {
        return word;
      }
    }
    return Template.replaceParameters(word, "{}");
  }
}
