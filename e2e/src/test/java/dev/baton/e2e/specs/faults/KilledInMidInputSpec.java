package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.specs.recipes.RecipeClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Promise 5 of docs/security.md: the relay is killed while the page handles an input, and the
 * client retries.
 */
@OwnEnvironment
class KilledInMidInputSpec extends Spec {
  private volatile boolean killOnNextRequest;

  /**
   * The page requests /more synchronously, so the input's call is still running when the route
   * kills the relay.
   */
  @BeforeEach
  void serveTheTrigger() {
    site.route(
        "/more",
        request -> {
          if (killOnNextRequest) {
            killOnNextRequest = false;
            relay.kill();
          }
          return Response.text("text/plain", "More results");
        });
    site.page(
        "/",
        """
        <title>Stock</title><label>Search <input id=q></label>
        <button type=button id=more onclick="const r = new XMLHttpRequest(); r.open('GET', '/more', false);
          r.send(); out.textContent = r.responseText">Show more</button>
        <button type=button id=details onclick="out.textContent = 'Three in stock'">Details</button><p id=out></p>""");
  }

  private void killRelayDuring(Runnable call) {
    killOnNextRequest = true;
    assertThatThrownBy(call::run).isInstanceOf(RuntimeException.class);
    assertThat(killOnNextRequest).isFalse();
    relay.restartWith();
    awaitOnline();
  }

  @Test
  void aClickIsNotRepeatedUntilTheAgentTakesASnapshot() {
    var page = agent.open(site.url("/"));
    page.fill("#q", "damson");

    killRelayDuring(() -> page.attempt("browser_click", "ref", "#more"));

    assertThat(page.attempt("browser_click", "ref", "#more").errorCode())
        .isEqualTo("outcome_unknown");
    assertThat(site.requests("/more")).hasSize(1);
    assertThat(page.fill("#q", "damson").isError())
        .as("an input whose reply was delivered")
        .isFalse();
    page.snapshot();
    page.click("#more");
    assertThat(site.requests("/more")).hasSize(2);
  }

  @Test
  void aRecipeStepIsNotRepeated() {
    var page = agent.open(site.url("/"));
    page.click("#more");
    page.click("#details");
    var id = page.call("save_recipe", "task", "show the details").string("recipe_id");
    var envelope = new RecipeClient(agent, site.origin()).pick(id).string("id");

    killRelayDuring(() -> agent.attempt("run_recipe", "envelope_id", envelope));
    var again = agent.call("run_recipe", "envelope_id", envelope);

    assertThat(again.string("state")).isEqualTo("completed");
    assertThat(again.snapshot()).contains("Three in stock");
    assertThat(site.requests("/more")).hasSize(2);
  }
}
