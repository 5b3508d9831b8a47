package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Handoffs with {@code prepare}, in which the agent works on the page before the person opens it.
 */
class PreparedWindowSpec extends Spec {
  private String url;

  @BeforeEach
  void serveAForm() {
    url = site.page("/apply", "<label>Town <input id=town></label>");
    addIdentity(site);
  }

  private Handoff prepare(Agent by) {
    return by.handOff(site.host(), "url", url, "prepare", true);
  }

  private boolean close(Agent by) {
    return by.call("browser_handoff", "identity", site.host(), "close", true)
        .field("closed")
        .asBoolean();
  }

  @Test
  void thePersonFindsTheFormFilled() {
    var handoff = prepare(agent);
    assertThat(handoff.reply().string("state")).isEqualTo("prepared");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");

    handoff.page().fill(handoff.reply().ref("textbox \"Town\""), "Uppsala");
    var tab = person.follow(handoff);

    assertThat(tab.inputValue("#town")).isEqualTo("Uppsala");
    assertThat(site.requests("/apply")).hasSize(1);
    handoff.awaitState("opened");
  }

  @Test
  void preparingAgainKeepsTheWindowAsItIs() {
    var first = prepare(agent);
    first.page().fill("#town", "Uppsala");

    var second = prepare(agent);

    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.page().id()).isEqualTo(first.page().id());
    assertThat(second.reply().snapshot()).contains("Uppsala");
    assertThat(chromium.tabsAt(url)).hasSize(1);
  }

  @Test
  void anyAgentOfTheWorkspaceClosesAWindowThatNobodyOpened() {
    var handoff = prepare(agent);

    assertThat(close(newAgent())).isTrue();

    assertThat(handoff.state()).isEqualTo("closed");
    eventually(() -> assertThat(chromium.tabsAt(url)).isEmpty());
    assertThat(close(agent)).isFalse();
  }

  @Test
  void aWindowThatThePersonOpenedIsLeftToThem() {
    var handoff = prepare(agent);
    person.follow(handoff);

    assertThat(close(agent)).isFalse();

    assertThat(handoff.state()).isEqualTo("opened");
    assertThat(chromium.tabsAt(url)).hasSize(1);
  }

  @Test
  void afterDoneTheNextHandoffComesBackInTheSameWindowWithoutALink() {
    var first = prepare(agent);
    var tab = person.complete(first);
    first.awaitState("done");
    person.banner(tab).button("Take over");

    var next = site.page("/confirm", "<label>Code <input id=code></label>");
    var second = agent.handOff(site.host(), "url", next, "prepare", true);
    assertThat(second.id()).isNotEqualTo(first.id());
    assertThat(second.page().id()).isEqualTo(first.page().id());
    second.page().fill("#code", "A1");
    agent.handOff(site.host());

    person.banner(tab).button("Done");
    assertThat(tab.inputValue("#code")).isEqualTo("A1");
    person.banner(tab).press("Done");
    second.awaitState("done");
    assertThat(chromium.tabsAt(site.origin())).hasSize(1);
  }

  @Test
  void closeReleasesAWindowThatThePersonOnceHeld() {
    var first = prepare(agent);
    person.complete(first);
    first.awaitState("done");
    prepare(agent);

    assertThat(close(agent)).isTrue();

    assertThat(agent.call("browser_pages").field("pages")).isEmpty();
    assertThat(chromium.tabsAt(url)).hasSize(1);
  }

  @Test
  void theAgentItselfMayCloseAWindowThatThePersonOnceHeld() {
    var handoff = prepare(agent);
    person.complete(handoff);

    agent.page(handoff.outcome()).call("browser_close");

    eventually(() -> assertThat(chromium.tabsAt(url)).isEmpty());
  }
}
