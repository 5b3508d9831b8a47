package dev.baton.e2e.specs.acting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent is not left behind when a click opens a tab. */
class NewTabSpec extends Spec {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a id=go href=/new target=_blank>Go</a>",
        "<button id=go onclick=\"window.open('/new')\">Go</button>",
        "<button id=go onclick=\"setTimeout(() => window.open('/new', 'w', 'width=400'), 100)\">Go</button>",
        "<form action=/new method=post target=_blank><button id=go>Go</button></form>"
      })
  void theReplyNamesThePageWhichCanBeUsedAtOnce(String opener) {
    var url =
        site.page("/new", "<button onclick=\"record('click', document.referrer)\">Here</button>");

    var reply = agent.open(site.page("/", opener)).click("#go");

    assertThat(reply.each("opened_pages", "url")).containsExactly(url);
    agent.page(reply.each("opened_pages", "page_id").get(0)).click("text=Here");
    assertThat(site.recorded("click")).containsExactly(site.url("/"));
    assertThat(site.requests("/new")).hasSize(1);
  }

  @Test
  void aLinksTabHasNoOpenerAndNoReferrerIfTheLinkSaysSo() {
    site.page("/new", "<script>record('from', [opener, document.referrer])</script>");

    agent.open(site.page("/", "<a href=/new target=_blank rel=noreferrer>Go</a>")).click("a");

    Wait.eventually(() -> assertThat(site.recorded("from")).containsExactly("[null,\"\"]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"noopener", "noreferrer"})
  void aScriptsTabIsCutOffAsItsFeaturesSay(String feature) {
    site.page("/new", "<script>record('from', [opener, document.referrer !== ''])</script>");

    agent
        .open(
            site.page(
                "/",
                "<button onclick=\"record('got', [window.open('/new', '_blank', '%s')])\">Go</button>"
                    .formatted(feature)))
        .click("button");

    assertThat(site.recorded("got")).containsExactly("[null]");
    Wait.eventually(
        () ->
            assertThat(site.recorded("from"))
                .containsExactly("[null,%s]".formatted(feature.equals("noopener"))));
  }

  @Test
  void aPopUpThatClosesItselfOnAClickIsNoFailure() {
    site.page("/new", "<button onclick=\"record('click'); window.close()\">Allow</button>");
    var opened =
        agent
            .open(
                site.page(
                    "/", "<button onclick=\"window.open('/new', 'w', 'width=400')\">Go</button>"))
            .click("button");

    var reply =
        agent
            .page(opened.each("opened_pages", "page_id").get(0))
            .attempt("browser_click", "ref", "button");

    assertThat(site.recorded("click")).hasSize(1);
    assertThat(reply.isError() ? reply.errorCode() : "success").isIn("success", "outcome_unknown");
  }
}
