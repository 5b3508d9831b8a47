package dev.baton.recipe;

/**
 * A recipe's latest version and its health.
 *
 * @param failures confirmed failures since the recipe last worked or was changed
 * @param judgedAt when its version or health was last set, in epoch milliseconds
 */
public record StoredRecipe(
    long workspaceId,
    RecipeId id,
    int version,
    Recipe recipe,
    RecipeHealth health,
    int failures,
    long judgedAt) {}
