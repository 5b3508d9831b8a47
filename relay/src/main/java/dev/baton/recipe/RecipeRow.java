package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.failure.FailureException;
import java.util.Optional;

/**
 * A version that is checked and encoded for storing. A large import collects these, so that it
 * needs little memory, and holds the write lock only while they are inserted.
 */
public record RecipeRow(
    long workspaceId,
    RecipeId id,
    String site,
    String task,
    int version,
    RecipeHealth health,
    int failures,
    long judgedAt,
    @SuppressWarnings("ArrayRecordComponent") byte[] body) {
  public static RecipeRow of(StoredRecipe stored) {
    Recipe recipe = stored.recipe();
    Optional<RecipeRules.Problem> problem = RecipeRules.check(recipe);
    if (problem.isPresent()) {
      throw FailureException.invalid("The recipe cannot be stored (" + problem.get() + ").");
    }
    return new RecipeRow(
        stored.workspaceId(),
        stored.id(),
        recipe.site().name(),
        recipe.task(),
        stored.version(),
        stored.health(),
        stored.failures(),
        stored.judgedAt(),
        RecipeJson.write(recipe).toString().getBytes(UTF_8));
  }
}
