package dev.baton.recipe;

import dev.baton.protocol.AgentId;

/**
 * The record that one version of a recipe was served to one agent. Runs and reports name it.
 *
 * @param recipe as it was served, whatever has become of it since
 */
public record Envelope(
    EnvelopeId id,
    AgentId agentId,
    long workspaceId,
    RecipeId recipeId,
    int version,
    Recipe recipe,
    long createdAt) {}
