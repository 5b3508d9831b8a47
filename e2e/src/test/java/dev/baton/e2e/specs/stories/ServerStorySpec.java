package dev.baton.e2e.specs.stories;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.ManagedRelay.Machine;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A server with no display runs the browser, and the person has only a phone. */
@Tag(Application.TAG)
class ServerStorySpec {
  private final Gitea gitea = Gitea.shared();

  @AutoClose
  private final ManagedRelay managed =
      ManagedRelay.start(Machine.WITH_XVFB, "--browser-idle", "2s");

  @AutoClose private final Phone phone = new Phone();
  private final Relay relay = managed.relay;
  private final Agent agent = managed.agent;

  @Test
  void thePersonSignsInOnTheirPhoneAndTheSignInOutlastsEveryStop() {
    var account = gitea.newAccount();
    relay.addHost(gitea.host(), "127.0.0.1");
    relay.cli("browser", "add", "desk");
    relay.cli("identity", "add", "gitea", gitea.url(""));
    var invitation = relay.cli("device", "add", "--browser", "desk").required("link").asText();
    assertThat(managed.processes()).isEmpty();
    phone.addAt(invitation);
    var bookmark = phone.tab().url();
    managed.awaitNoProcess();

    // The link is used up, and the request for the site outlasts a stop.
    var pending = prepare();
    managed.awaitNoProcess();
    phone.tab().navigate("about:blank");
    phone.tab().navigate(invitation);
    phone.press("Add this phone");
    phone.awaitText("This link has been used");
    phone.continueAt(pending.field("error").required("link").asText());
    phone.awaitText("the relay’s own network");
    phone.checkAccessibility("private-site");
    phone.press("Always allow");
    phone.awaitText("Allowed");
    managed.awaitNoProcess();

    // The agent prepares the sign-in, and the person finishes it.
    var prepared = prepare().succeeded();
    var page = agent.page(prepared);
    page.fill(page.ref("textbox \"Username or Email Address"), account.name());
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", prepared.string("handoff_id"));
    phone.continueAt(prepared.string("link"));
    phone.type("Password", account.password());
    phone.tab().keyboard().press("Enter");
    assertThat(phone.field("Password")).hasCount(0);
    phone.press("Done");
    assertThat(waiting.join().succeeded().snapshot()).contains(account.name());
    page.call("browser_close");
    managed.awaitNoProcess();

    relay.stop();
    relay.start();
    page = agent.open(gitea.url("/repo/create"));
    page.fill(page.ref("textbox \"Repository Name"), "notes");
    page.click(page.ref("button \"Create Repository\""));
    assertThat(gitea.get("/repos/" + account.name() + "/notes").path("name").asText())
        .isEqualTo("notes");
    page.call("browser_close");
    managed.awaitNoProcess();

    // Neither a plain handoff nor a chat's preview of its link starts the browser. The person does.
    var handoff = agent.handOff("gitea", "url", gitea.url("/user/settings"));
    assertThat(Http.get(handoff.link()).body()).contains("Continue here");
    assertThat(handoff.poll().field("browser_online").asBoolean()).isFalse();
    assertThat(managed.processes()).isEmpty();
    phone.tab().navigate(handoff.link());
    Wait.until("the browser to start", () -> !managed.processes().isEmpty());
    phone.checkAccessibility("managed-link");
    phone.press("Continue here");
    phone.awaitPicture();
    phone.press("Done");
    assertThat(handoff.outcome().string("url")).endsWith("/user/settings");

    // With no popup, the phone is where the person takes a site back.
    phone.continueAt(bookmark);
    phone.awaitText("assistant, always");
    phone.checkAccessibility("sites");
    phone.press("Revoke " + gitea.host() + " for assistant");
    assertThat(phone.tab().getByText("assistant, always")).hasCount(0);
    assertThat(agent.attempt("browser_open", "url", gitea.url("/")).errorCode())
        .isEqualTo("consent_pending");
  }

  private Reply prepare() {
    return agent.attempt(
        "browser_handoff", "identity", "gitea", "url", gitea.url("/user/login"), "prepare", true);
  }
}
