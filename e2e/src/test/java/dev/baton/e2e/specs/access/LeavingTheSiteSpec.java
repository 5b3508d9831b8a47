package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A page that moves to a site outside its identity shows the agent only the new origin. */
class LeavingTheSiteSpec extends Spec {
  private Site other;
  private String otherUrl;

  @BeforeEach
  void serveAnotherSite() {
    other = sites.fresh("example.net");
    otherUrl = other.page("/private/path", "<title>Private title</title><h1>Private text</h1>");
  }

  @Test
  void askingForAUrlThatTheIdentityDoesNotCoverIsAnError() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    var navigated = page.attempt("browser_navigate", "url", otherUrl);
    var opened = agent.attempt("browser_open", "url", otherUrl, "identity", site.host());

    assertThat(navigated.errorCode()).isEqualTo("outside_identity");
    assertThat(navigated.errorMessage()).contains(site.host());
    assertThat(opened.errorCode()).isEqualTo("outside_identity");
    assertThat(other.requests("/private/path")).isEmpty();
  }

  @Test
  void aSubdomainIsCovered() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    var reply = page.navigate(sites.at("mail." + site.host()).page("/", "<h1>Mail</h1>"));

    assertThat(reply.snapshot()).contains("Mail");
  }

  @Test
  void aLinkToAnotherSiteReturnsOnlyTheOriginAndBackStillWorks() {
    var page = agent.open(site.page("/", "<a href=\"/leave\">Partner</a>"));
    site.route("/leave", request -> Response.redirect(otherUrl));

    assertShowsOnlyTheOrigin(page.click("a"));

    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("outside_identity");
    assertThat(page.call("browser_navigate", "action", "back").snapshot()).contains("Partner");
  }

  @Test
  void aRedirectOnOpeningStillGivesThePageWhichCanBeClosed() {
    var page = agent.open(site.route("/", request -> Response.redirect(otherUrl)));

    assertShowsOnlyTheOrigin(page.latest());

    assertThat(page.call("browser_close").field("closed").asBoolean()).isTrue();
    eventually(() -> assertThat(chromium.tabs()).hasSize(1));
  }

  @Test
  void aPopUpOnAnotherSiteIsKnownOnlyByItsOrigin() {
    site.route("/leave", request -> Response.redirect(otherUrl));
    var page = agent.open(site.page("/", "<a href=\"/leave\" target=\"_blank\">Partner</a>"));

    var popUp = agent.page(page.click("a").each("opened_pages", "page_id").get(0));

    eventually(
        () ->
            assertThat(agent.call("browser_pages").each("pages", "url")).contains(other.origin()));
    assertThat(popUp.attempt("browser_snapshot").errorCode()).isEqualTo("outside_identity");
    assertThat(agent.transcript()).doesNotContainIgnoringCase("private");
  }

  @Test
  void doneOnAnotherSiteReturnsOnlyTheOrigin() {
    var handoff =
        agent.handOff(
            addIdentity(site), "url", site.route("/", request -> Response.redirect(otherUrl)));

    person.complete(handoff);

    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertShowsOnlyTheOrigin(outcome);
  }

  @Test
  void namingAnotherIdentityMovesThePage() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    var reply = page.call("browser_navigate", "url", otherUrl, "identity", addIdentity(other));

    assertThat(reply.snapshot()).contains("Private text");
    assertThat(agent.call("browser_pages").each("pages", "identity")).containsExactly(other.host());
    assertThat(page.attempt("browser_navigate", "url", site.url("/")).errorCode())
        .isEqualTo("outside_identity");
  }

  private void assertShowsOnlyTheOrigin(Reply reply) {
    assertThat(reply.field("outside_identity").asBoolean()).isTrue();
    assertThat(reply.has("page_id")).isTrue();
    assertThat(reply.string("url")).isEqualTo(other.origin());
    assertThat(agent.call("browser_pages").each("pages", "url")).containsExactly(other.origin());
    assertThat(agent.transcript()).doesNotContainIgnoringCase("private");
  }
}
