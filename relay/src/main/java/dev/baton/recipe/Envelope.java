package dev.baton.recipe;

import dev.baton.protocol.AgentId;

/**
 * Records that one version of a recipe was served to one agent. Runs and outcome reports refer to
 * it by id.
 *
 * @param recipe as it was served, even if it has since been changed
 */
public record Envelope(
    EnvelopeId id,
    AgentId agentId,
    long workspaceId,
    RecipeId recipeId,
    int version,
    Recipe recipe,
    long createdAt) {}
