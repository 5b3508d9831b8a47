package dev.baton.recipe.learning;

import dev.baton.recipe.Recipe;
import java.util.List;

/**
 * A recipe, and what its teacher should check.
 *
 * @param steps each step in plain words, after the number that {@link Lesson#skip} takes
 * @param warnings what the recipe cannot reproduce, or may get wrong
 */
public record Learned(Recipe recipe, List<String> steps, List<String> warnings) {}
