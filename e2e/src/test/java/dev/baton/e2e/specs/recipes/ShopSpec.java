package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** Specs on the {@link Shop}, and the two tasks that they learn there. */
abstract class ShopSpec extends Spec {
  Shop shop;
  RecipeClient recipes;
  UsageLog usage;

  @BeforeEach
  void openShop() {
    shop = new Shop(site);
    recipes = new RecipeClient(agent, site.origin());
    usage = new UsageLog(site);
  }

  /** Serves the markup as the page of a chore, and opens it. */
  AgentPage open(String markup) {
    return agent.open(site.page("/chore", UsageLog.SCRIPT + "<h1>Orchard</h1>" + markup));
  }

  Reply run(String id, Map<String, String> inputs) {
    return agent.call("run_recipe", "recipe_id", id, "inputs", inputs);
  }

  /** Its parameter is {@code search}. */
  String learnSearch() {
    var page = agent.open(site.url("/"));
    page.fill("#q", "damson jam");
    page.click("#go");
    return recipes.save(page, "look up damson jam in the stock");
  }

  /** Its parameter is {@code subject}. */
  String learnNote() {
    var page = agent.open(site.url("/"));
    page.click("#contact");
    page.fill("#subject", "Broken greengage");
    page.click("#send");
    return recipes.save(page, "send a note about Broken greengage");
  }

  /** Follows the link of a run that has stopped for the person. */
  Page takeOver(Reply run) {
    assertThat(run.string("state")).as(run.toString()).isEqualTo("handed_off");
    return person.follow(new Handoff(agent, run));
  }

  void handBack(Page tab, Reply run) {
    person.banner(tab).press("Done");
    assertThat(new Handoff(agent, run).outcome().string("state")).isEqualTo("done");
  }

  static void assertCompleted(Reply run) {
    assertThat(run.string("state")).as(run.toString()).isEqualTo("completed");
  }
}
