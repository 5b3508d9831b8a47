package dev.baton.recipe.asking;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.cluster.SharedMap;
import dev.baton.cluster.SharedMaps;
import dev.baton.failure.FailureException;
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
  private record Candidate(long workspaceId, RecipeId id, Map<String, String> values) {}

  private record Offer(String task, List<Candidate> candidates) {}

  private final RecipeStore store;
  private final EnvelopeStore envelopes;

  /** Each agent's last question, if it got candidates. It holds values, so it stays in memory. */
  private final SharedMap<Offer> offers;

  public Offers(RecipeStore store, EnvelopeStore envelopes, SharedMaps maps) {
    this.offers = maps.create("offers", Offer.class, 1_000, Duration.ofMinutes(15));
    this.store = store;
    this.envelopes = envelopes;
  }

  void replace(Question question, List<Answer.Candidate> candidates) {
    List<Candidate> offered =
        candidates.stream()
            .map(
                each ->
                    new Candidate(each.stored().workspaceId(), each.stored().id(), each.values()))
            .toList();
    if (offered.isEmpty()) {
      offers.remove(question.agentId());
    } else {
      offers.put(question.agentId(), new Offer(question.task(), offered));
    }
  }

  /**
   * A repeated call must continue its run, so an unfinished one comes first. Otherwise a candidate
   * gets a new envelope with its task's values, once.
   */
  public Envelope envelopeFor(Agent agent, RecipeId id, Role needed) {
    Offer offer = offers.find(agent.id()).orElse(new Offer("", List.of()));
    Optional<Candidate> picked =
        offer.candidates.stream().filter(each -> each.id.equals(id)).findFirst();
    StoredRecipe stored =
        picked
            .map(each -> Stream.of(each.workspaceId))
            .orElse(agent.workspaceIds().stream())
            .flatMap(workspaceId -> store.find(workspaceId, id).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.ENVELOPE_NOT_FOUND,
                        "Your workspaces have no such recipe. Use a recipe_id from a new ask."));
    agent.require(needed, stored.workspaceId());
    picked.ifPresent(each -> offers.remove(agent.id()));
    Map<String, String> values = picked.map(Candidate::values).orElse(Map.of());
    EnvelopeId inUse = envelopes.findInUse(agent.id(), stored, picked.isEmpty()).orElse(null);
    if (inUse == null) {
      return envelopes.issue(agent.id(), stored, values, picked.isEmpty() ? null : offer.task);
    }
    picked.ifPresent(
        each -> envelopes.remember(inUse, envelopes.memoryOf(inUse).withAsked(values)));
    return envelopes.getOwned(agent, inUse, needed);
  }
}
