package dev.baton.e2e.specs.secrets;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.function.Consumer;

/** Specs in which the person types during a handoff. */
abstract class HandOverSpec extends Spec {
  static final String MASK = "••••";

  /** Hands the page over, lets the person act and press Done, and returns what the agent gets. */
  Reply handOver(AgentPage page, Consumer<Page> act) {
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    act.accept(tab);
    person.banner(tab).press("Done");
    return handoff.outcome();
  }

  /** Opens this markup as the agent, on a site where the person has never held a page. */
  AgentPage openOnAnotherSite(String markup) {
    return agent.open(sites.fresh("example.org").page("/", markup));
  }
}
