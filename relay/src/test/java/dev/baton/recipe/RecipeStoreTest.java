package dev.baton.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.access.Workspace;
import dev.baton.cluster.Cluster;
import dev.baton.fixture.Sql;
import dev.baton.protocol.AgentId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecipeStoreTest extends RecipeFixture {
  private static final Recipe FIRST =
      navigationRecipe("https://example.com/a/{name}", "Show {name}");
  private static final Recipe SECOND =
      navigationRecipe("https://example.com/b/{title}", "show  {title}");

  private Agent agent(String name) {
    Sql.update(
        database, "INSERT INTO agent (id, name, token_hash) VALUES (?, ?, ?)", name, name, name);
    return new Agent(
        new AgentId(name), name, Map.of(new Workspace(WORKSPACE, "default"), Role.VIEW));
  }

  @Test
  void savingTheSameTaskAddsAVersionWithNoFailures() {
    StoredRecipe first = store.save(WORKSPACE, FIRST, RecipeHealth.PROVEN);
    store.setHealth(first, RecipeHealth.QUARANTINED, 2);

    store.save(WORKSPACE, SECOND, RecipeHealth.UNPROVEN);

    assertThat(store.listAll(WORKSPACE))
        .containsExactly(
            new StoredRecipe(
                WORKSPACE, first.id(), 2, SECOND, RecipeHealth.UNPROVEN, 0, clock.millis()));
    assertThat(store.version(WORKSPACE, first.id(), 1)).contains(FIRST);
  }

  @Test
  void theLongestTitleIsStoredInAnyScript() {
    // Three bytes each, in an order that cannot be compressed.
    String title = new String(new Random(1).ints(1000, 0x4e00, 0x9fff).toArray(), 0, 1000);
    Recipe recipe = navigationRecipe("https://example.com/a", title);

    StoredRecipe saved = store.save(WORKSPACE, recipe, RecipeHealth.PROVEN);

    assertThat(store.findSameTask(WORKSPACE, recipe)).contains(saved);
  }

  @Test
  void updatesBasedOnAnOldVersionDoNotChangeTheNewOne() {
    StoredRecipe first = store.save(WORKSPACE, FIRST, RecipeHealth.PROVEN);
    StoredRecipe second = store.save(WORKSPACE, SECOND, RecipeHealth.PROVEN);

    assertThat(store.setHealth(first, RecipeHealth.QUARANTINED, 2)).isFalse();
    assertThat(store.revise(first, FIRST, RecipeHealth.MENDED)).isEmpty();
    assertThat(store.listAll(WORKSPACE)).containsExactly(second);
  }

  @Test
  void aRecipeThatBreaksARuleIsNotStored() {
    assertThatThrownBy(
            () ->
                store.save(
                    WORKSPACE,
                    FIRST.withSteps(List.of(Step.navigate("https://other.example/"))),
                    RecipeHealth.PROVEN))
        .hasMessageContaining("step 1: the URL leaves");
    assertThat(recipes()).isEmpty();
  }

  @Test
  void anEnvelopeKeepsItsRecipeVersionForItsOwnAgentUntilItIsDeleted() {
    var envelopes =
        new EnvelopeStore(database, Cluster.join(database, "", "", clock).maps(), clock);
    Agent ada = agent("ada");
    Agent bob = agent("bob");
    EnvelopeId id =
        envelopes
            .issue(
                ada.id(),
                store.save(WORKSPACE, FIRST, RecipeHealth.PROVEN),
                Map.of("name", "pie"),
                null)
            .id();
    store.save(WORKSPACE, SECOND, RecipeHealth.PROVEN);

    assertThat(envelopes.getOwned(ada, id, Role.VIEW).recipe()).isEqualTo(FIRST);
    assertThat(envelopes.memoryOf(id).values()).containsEntry("name", "pie");
    assertThat(List.of(envelopes.markReported(id), envelopes.markReported(id)))
        .containsExactly(true, false);
    assertThatThrownBy(() -> envelopes.getOwned(bob, id, Role.VIEW))
        .hasMessageContaining("no such envelope");
    assertThatThrownBy(() -> envelopes.getOwned(ada, id, Role.EDIT))
        .hasMessageContaining("role edit");

    envelopes.deleteBefore(clock.millis() + 1);
    assertThatThrownBy(() -> envelopes.getOwned(ada, id, Role.VIEW))
        .hasMessageContaining("no such envelope");
  }

  @Test
  void anAgentWithdrawsOnlyItsOwnSavesAndTheVersionBeforeThemReturns() {
    var ada = new AgentId("ada");
    StoredRecipe first =
        store.save(WORKSPACE, navigationRecipe(origin + "/old", "Open it"), RecipeHealth.PROVEN);
    assertThat(store.withdraw(first, ada)).isFalse();
    StoredRecipe second =
        store.save(WORKSPACE, navigationRecipe(origin + "/new", "Open it"), RecipeHealth.UNPROVEN);
    store.setSavedBy(second, ada);
    StoredRecipe repaired =
        store
            .revise(second, navigationRecipe(origin + "/newer", "Open it"), RecipeHealth.MENDED)
            .orElseThrow();
    StoredRecipe own =
        store.save(WORKSPACE, navigationRecipe(origin + "/own", "Show it"), RecipeHealth.UNPROVEN);
    store.setSavedBy(own, ada);

    assertThat(store.withdraw(repaired, new AgentId("bob"))).isFalse();
    assertThat(store.withdraw(repaired, ada)).isTrue();
    assertThat(store.withdraw(own, ada)).isTrue();

    assertThat(recipes()).containsExactly(first.recipe());
    assertThat(store.withdraw(store.find(WORKSPACE, first.id()).orElseThrow(), ada)).isFalse();
  }
}
