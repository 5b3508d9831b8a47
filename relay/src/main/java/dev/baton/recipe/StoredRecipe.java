package dev.baton.recipe;

/**
 * A recipe's latest version, and how it has fared.
 *
 * @param failures confirmed ones, since it last worked or was changed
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
