package dev.baton.e2e.specs.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One relay with two paired browsers. */
@OwnEnvironment
class SeveralBrowsersSpec extends Spec {
  private Chromium second;
  private Person secondPerson;
  private String url;

  @BeforeEach
  void startASecondBrowser() {
    second = new Chromium().start();
    secondPerson = new Person(second);
    url = site.page("/", "<h1>Home</h1>");
  }

  @AfterEach
  void closeTheSecondBrowser() {
    secondPerson.disconnect();
    second.close();
    relay.cli("browser", "revoke", "second");
  }

  @Test
  void oneSiteInTwoBrowsersIsTwoIdentitiesWithAHoldEach() {
    var inFirst = agent.open(url);
    secondPerson.pair(relay.pairingLink("--name", "second"), "Allow all sites");
    relay.cli("identity", "add", "work", site.origin(), "--browser", "second");

    assertThat(agent.attempt("browser_open", "url", url).errorCode())
        .isEqualTo("ambiguous_identity");
    var inSecond = agent.page(agent.call("browser_open", "url", url, "browser", "second"));
    secondPerson.follow(agent.handOff("work"));

    assertThat(inSecond.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    assertThat(inFirst.snapshot()).contains("Home");
    assertThat(chromium.tabsAt(url)).hasSize(1);
    assertThat(second.tabsAt(url)).hasSize(1);
  }

  @Test
  void anotherWorkspacesBrowserNeedsARoleThereAndTheInWorkspaceArgument() {
    var family = relay.cli("workspace", "add", "family").required("id").asInt();
    secondPerson.pair(
        relay.pairingLink("--name", "second", "--workspace", "family"), "Allow all sites");
    relay.cli("identity", "add", "school", site.origin(), "--workspace", "family");
    assertThat(agent.attempt("browser_open", "url", url, "in_workspace", family).errorCode())
        .isEqualTo("forbidden");

    relay.cli("agent", "role", agent.name(), "edit", "--workspace", "family");
    var handoff = agent.handOff("school", "in_workspace", family);
    secondPerson.complete(handoff);

    assertThat(handoff.outcome().snapshot()).contains("Home");
    assertThat(chromium.tabsAt(url)).isEmpty();
    assertThat(agent.attempt("browser_handoff", "identity", "school").errorCode())
        .isEqualTo("identity_not_found");
  }
}
