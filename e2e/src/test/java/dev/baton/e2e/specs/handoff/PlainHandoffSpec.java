package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.DevTools.Target;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Handoffs without {@code prepare}: which tab the person gets, repeated requests, and waiting. */
class PlainHandoffSpec extends Spec {
  @Test
  @MainStory
  void noTabOpensUntilThePersonFollowsTheLinkAndThenOneDoes() {
    var url = site.page("/verify", "<h1>Verify</h1>");

    var handoff = agent.handOff(addIdentity(site), "url", url);

    var reply = handoff.reply();
    assertThat(reply.string("state")).isEqualTo("waiting");
    assertThat(reply.field("browser_online").asBoolean()).isTrue();
    assertThat(Instant.parse(reply.string("expires_at")))
        .isBetween(
            Instant.now().plus(Duration.ofMinutes(29)), Instant.now().plus(Duration.ofMinutes(30)));
    assertThat(reply.has("page_id")).isFalse();
    assertThat(reply.text()).contains(handoff.link());
    assertThat(chromium.tabs()).hasSize(1);

    person.complete(handoff);

    assertThat(chromium.tabs())
        .extracting(Target::url)
        .containsExactlyInAnyOrder("about:blank", url);
    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(outcome.string("url")).isEqualTo(url);
    assertThat(agent.page(outcome).snapshot()).contains("Verify");
  }

  @Test
  void withoutAUrlThePersonLandsOnTheOrigin() {
    site.page("/", "<h1>Home</h1>");

    var tab = person.follow(agent.handOff(addIdentity(site)));

    assertThat(tab.url()).isEqualTo(site.url("/"));
  }

  @Test
  void theAgentsPageAtThatUrlIsHandedOverAndNotReloaded() {
    var url = site.page("/form", "<input id=note>");
    var page = agent.open(url);
    page.fill("#note", "kept");
    agent.open(site.page("/later", "<h1>A later page</h1>"));

    var handoff = agent.handOff(site.host(), "url", url);
    var tab = person.follow(handoff);

    assertThat(handoff.page().id()).isEqualTo(page.id());
    assertThat(tab.inputValue("#note")).isEqualTo("kept");
    assertThat(site.requests("/form")).hasSize(1);
    assertThat(chromium.frontUrl()).isEqualTo(url);
    eventually(() -> assertThat(chromium.tabsAt(relay.url())).isEmpty());
  }

  @Test
  void aPageRedirectedToASignInProviderIsHandedOverWithoutAReload() {
    var provider = sites.fresh("example.net");
    var signIn = provider.page("/sign-in", "<h1>Provider</h1>");
    var url = site.route("/account", request -> Response.redirect(signIn));
    var page = agent.open(url);

    var handoff = agent.handOff(site.host(), "url", url);

    assertThat(person.follow(handoff).url()).isEqualTo(signIn);
    assertThat(handoff.page().id()).isEqualTo(page.id());
    assertThat(provider.requests("/sign-in")).hasSize(1);
  }

  @Test
  void askingAgainGivesTheSameHandoffAndLink() {
    var url = site.page("/", "<h1>Home</h1>");
    agent.open(url);
    var first = agent.handOff(site.host(), "url", url);

    var second = agent.handOff(site.host(), "url", url);

    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.link()).isEqualTo(first.link());
    assertThat(chromium.tabsAt(url)).hasSize(1);
    assertThat(site.requests("/")).hasSize(1);
  }

  @Test
  void anotherUrlMovesTheSameWindowUnlessThePersonHoldsIt() {
    var page = agent.open(site.page("/one", "<h1>One</h1>"));
    var handoff = agent.handOff(site.host(), "page_id", page.id());

    var moved = agent.handOff(site.host(), "url", site.page("/two", "<h1>Two</h1>"));
    assertThat(moved.id()).isEqualTo(handoff.id());
    person.tabAt(site.url("/two"));
    var tab = person.follow(handoff);
    var refused =
        agent.attempt("browser_handoff", "identity", site.host(), "url", site.url("/one"));

    assertThat(refused.errorCode()).isEqualTo("person_has_page");
    assertThat(tab.url()).isEqualTo(site.url("/two"));
    assertThat(chromium.tabsAt(site.origin())).hasSize(1);
  }

  @Test
  void goingToAWaitingPageAndMovingThePointerOpensTheHandoff() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));
    var handoff = agent.handOff(site.host(), "page_id", page.id());

    var tab = person.tabAt(site.origin());
    tab.bringToFront();
    person.banner(tab).button("Done");
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    assertThat(handoff.state()).isEqualTo("waiting");

    eventually(
        () -> {
          tab.mouse().move(500, 100);
          tab.mouse().move(600, 100);
          assertThat(handoff.state()).isEqualTo("opened");
        });
  }

  @Test
  void aWaitThatTimesOutSucceedsAndSaysToCallAgain() {
    var handoff = agent.handOff(addIdentity(site));

    var reply = agent.call("browser_handoff_wait", "handoff_id", handoff.id(), "timeout_s", 1);

    assertThat(reply.string("state")).isEqualTo("waiting");
    assertThat(reply.text()).contains("again");
    assertThat(reply.fields().toString()).contains("again");
  }

  @Test
  void anAgentThatOnlyViewsGetsDoneButNothingOfThePage() {
    var viewer = newAgent("--role", "view");
    var url = site.page("/", "<title>Payslip</title><h1>Payslip</h1>");
    var handoff = viewer.handOff(addIdentity(site), "url", url);

    person.complete(handoff);

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
    viewer.call("browser_pages");
    assertThat(viewer.transcript()).doesNotContain("Payslip");
  }

  @Test
  void aSecondAgentsHandoffWaitsWhileTheIdentitysFirstIsOpened() {
    var identity = addIdentity(site);
    var first = agent.handOff(identity, "url", site.page("/first", "<h1>First</h1>"));
    var second = newAgent().handOff(identity, "url", site.page("/second", "<h1>Second</h1>"));
    var tab = person.follow(first);

    person.openLink(second.link());
    eventually(() -> assertThat(chromium.tabsAt(relay.url())).isEmpty());
    assertThat(second.state()).isEqualTo("waiting");
    person.banner(tab).press("Done");
    first.awaitState("done");
    assertThat(second.state()).isEqualTo("waiting");

    person.banner(tab).button("Take over");
    assertThat(person.complete(second).url()).isEqualTo(site.url("/second"));
    second.awaitState("done");
  }
}
