package dev.baton.e2e.specs.recipes;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Wait;
import java.util.Map;
import java.util.Optional;

/** Calls the recipe tools for one agent and one site. */
public record RecipeClient(Agent agent, String site) {
  /** Returns the recipe's id. */
  String save(AgentPage page, String task) {
    return page.call("save_recipe", "task", task).string("recipe_id");
  }

  /**
   * Calls {@code ask}, and retries after an {@code *_unavailable} error as the tool's description
   * says.
   */
  Reply ask(String task) {
    return answer("site", site, "task", task);
  }

  /** Asks for a recipe by its id, which bypasses the matcher. */
  public Reply pick(String recipeId) {
    return answer("site", site, "task", "that one", "recipe_id", recipeId);
  }

  private Reply answer(Object... arguments) {
    return Wait.untilPresent(
        "an answer to ask",
        () ->
            Optional.of(agent.attempt("ask", arguments))
                .filter(reply -> !reply.isError() || !reply.errorCode().endsWith("_unavailable"))
                .map(Reply::succeeded));
  }

  Reply run(Reply envelope, Map<String, String> inputs) {
    return attempt(envelope, inputs).succeeded();
  }

  Reply attempt(Reply envelope, Map<String, String> inputs) {
    return agent.attempt("run_recipe", "envelope_id", envelope.string("id"), "inputs", inputs);
  }

  Reply report(Reply envelope, boolean success) {
    return agent.call("report_outcome", "envelope_id", envelope.string("id"), "success", success);
  }
}
