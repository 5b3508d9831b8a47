package dev.baton.recipe.asking;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import java.time.Duration;
import java.util.Map;

/**
 * Finds the envelope for a recipe that an agent names by its id, as it does to pick a candidate.
 */
public final class Offers {
  private record Key(AgentId agentId, RecipeId recipeId) {}

  private record Offer(long workspaceId, String task, Map<String, String> values) {}

  private final RecipeStore store;
  private final EnvelopeStore envelopes;

  /** The task for which a recipe was last a candidate. It holds values, so it stays in memory. */
  private final Cache<Key, Offer> offers =
      CacheBuilder.newBuilder()
          .maximumSize(10_000)
          .expireAfterWrite(Duration.ofMinutes(15))
          .build();

  public Offers(RecipeStore store, EnvelopeStore envelopes) {
    this.store = store;
    this.envelopes = envelopes;
  }

  void add(Question question, Answer.Candidate candidate) {
    offers.put(
        new Key(question.agentId(), candidate.stored().id()),
        new Offer(question.workspaceId(), question.task(), candidate.values()));
  }

  void remove(AgentId agentId, RecipeId recipeId) {
    offers.invalidate(new Key(agentId, recipeId));
  }

  /**
   * After an offer, a new envelope with that task's values. Otherwise the one in use, so that a
   * repeated call continues its run.
   */
  public Envelope envelopeFor(Agent agent, RecipeId id, Role needed) {
    Offer offer = offers.asMap().remove(new Key(agent.id(), id));
    StoredRecipe stored =
        agent.workspaceIds().stream()
            .filter(workspaceId -> offer == null || offer.workspaceId() == workspaceId)
            .flatMap(workspaceId -> store.find(workspaceId, id).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.ENVELOPE_NOT_FOUND,
                        "Your workspaces have no such recipe. Use a recipe_id from a new ask."));
    agent.require(needed, stored.workspaceId());
    if (offer != null) {
      return envelopes.issuePicked(agent.id(), stored, offer.values(), offer.task());
    }
    return envelopes
        .findInUse(agent, stored, needed)
        .orElseGet(() -> envelopes.issue(agent.id(), stored, Map.of()));
  }
}
