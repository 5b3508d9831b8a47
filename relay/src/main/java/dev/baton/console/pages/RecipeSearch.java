package dev.baton.console.pages;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.baton.failure.FailureException;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Template;

/** Normalizes search words to match the text that is stored for a recipe. */
final class RecipeSearch {
  private RecipeSearch() {}

  static String termOf(String word) {
    if (Enums.getIfPresent(RecipeHealth.class, Ascii.toUpperCase(word)).isPresent()) {
      // The space anchors the term to a word's start, so "proven" does not match "unproven".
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
