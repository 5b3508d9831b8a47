package dev.baton.recipe.asking;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the envelope for a recipe that an agent names by its id, as it does to pick a candidate.
 */
public final class Offers {
  private record Offer(String task, List<Answer.Candidate> candidates) {}

  private final RecipeStore store;
  private final EnvelopeStore envelopes;

  /** Each agent's last question, if it got candidates. It holds values, so it stays in memory. */
  private final Cache<AgentId, Offer> offers =
      CacheBuilder.newBuilder().maximumSize(1_000).expireAfterWrite(Duration.ofMinutes(15)).build();

  public Offers(RecipeStore store, EnvelopeStore envelopes) {
    this.store = store;
    this.envelopes = envelopes;
  }

  void replace(Question question, List<Answer.Candidate> candidates) {
    offers.put(question.agentId(), new Offer(question.task(), candidates));
  }

  /**
   * A repeated call must continue its run, so an unfinished one comes first. Otherwise a candidate
   * gets a new envelope with its task's values, once.
   */
  public Envelope envelopeFor(Agent agent, RecipeId id, Role needed) {
    Offer offer = requireNonNullElse(offers.getIfPresent(agent.id()), new Offer("", List.of()));
    Optional<Answer.Candidate> picked =
        offer.candidates.stream().filter(each -> each.stored().id().equals(id)).findFirst();
    StoredRecipe stored =
        picked
            .map(each -> Stream.of(each.stored().workspaceId()))
            .orElse(agent.workspaceIds().stream())
            .flatMap(workspaceId -> store.find(workspaceId, id).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.ENVELOPE_NOT_FOUND,
                        "Your workspaces have no such recipe. Use a recipe_id from a new ask."));
    agent.require(needed, stored.workspaceId());
    picked.ifPresent(each -> offers.invalidate(agent.id()));
    Map<String, String> values = picked.map(Answer.Candidate::values).orElse(Map.of());
    EnvelopeId inUse = envelopes.findInUse(agent.id(), stored, picked.isEmpty()).orElse(null);
    if (inUse == null) {
      return envelopes.issue(agent.id(), stored, values, picked.isEmpty() ? null : offer.task);
    }
    picked.ifPresent(each -> envelopes.memoryOf(inUse).asked = values);
    return envelopes.getOwned(agent, inUse, needed);
  }
}
