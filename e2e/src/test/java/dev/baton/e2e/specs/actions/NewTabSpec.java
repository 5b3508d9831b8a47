package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A tab that an agent's click opens becomes one of the agent's pages. */
class NewTabSpec extends Spec {
  /** Each opens /new in a tab when #go is clicked. */
  static final List<String> OPENERS =
      List.of(
          "<a id=go href=/new target=_blank>Go</a>",
          "<base target=_blank><a id=go href=/new onclick='event.stopPropagation()'>Go</a>",
          "<a id=go href=/new target=help>Go</a>",
          "<a id=go href=/new target=help rel=noopener onclick='event.stopImmediatePropagation()'>Go</a>",
          "<form action=/new method=post target=_blank><button id=go>Go</button></form>",
          "<form action=/new><button id=go formtarget=report>Go</button></form>",
          inShadowRoot("closed", "<a id=go href=/new target=_blank>Go</a>"),
          inShadowRoot("open", "<form action=/new target=_blank><button id=go>Go</button></form>"),
          button("window.open('/new')"),
          button("window.open('/new', '', 'width=400,height=400').focus()"),
          button("setTimeout(() => window.open('/new', 'w', 'width=400'), 100)"),
          button("fetch('/').then(() => window.open('/new', '_blank', 'noopener'))"),
          "<script>const kept = window.open</script>" + button("kept('/new')"),
          button(
              "const w = window.open(); w.document.write('Wait'); w.document.close();"
                  + " fetch('/').then(() => w.location = '/new')"),
          button(
              "Object.assign(document.createElement('a'), { href: '/new', target: '_blank' }).click()"),
          "<form id=f action=/new method=post target=pay></form>"
              + button("window.open('', 'pay', 'width=400'); f.submit()"),
          button("window.open('/new'); location = '/?again'"));

  private static String button(String script) {
    return "<button id=go onclick=\"%s\">Go</button>".formatted(script);
  }

  private static String inShadowRoot(String mode, String markup) {
    return "<p id=host></p><script>host.attachShadow({ mode: '%s' }).innerHTML = '%s'</script>"
        .formatted(mode, markup);
  }

  @ParameterizedTest
  @FieldSource("OPENERS")
  void theReplyNamesThePageWhichCanBeUsedAtOnce(String opener) {
    var url =
        site.page("/new", "<button onclick=\"record('click', document.referrer)\">Here</button>");

    var reply = agent.open(site.page("/", opener)).click("#go");

    assertThat(reply.each("opened_pages", "url")).singleElement().asString().startsWith(url);
    agent.page(reply.each("opened_pages", "page_id").get(0)).click("text=Here");
    assertThat(site.recorded("click")).containsExactly(site.url("/"));
    assertThat(site.requests("/new")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          document.addEventListener('formdata', (event) => event.formData.append('c', 3)) | a=1&b=2&c=3
          onsubmit = () => go.replaceWith('Sending')                                      | a=1
          """)
  void aFormSendsWhatItWouldForThePerson(String script, String body) {
    site.page("/new", "<h1>New</h1>");
    var form =
        """
        <form action=/new method=post target=_blank>
          <input name=a value=1><button id=go name=b value=2>Go</button>
        </form><script>%s</script>""";

    var reply = agent.open(site.page("/", form.formatted(script))).click("#go");

    assertThat(reply.text()).doesNotContain("blocked");
    assertThat(reply.each("opened_pages", "url")).hasSize(1);
    assertThat(site.requests("/new")).extracting(Request::body).containsExactly(body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input id=go type=checkbox onchange=\"record('used')\">",
        "<button id=go>Remove</button>"
      })
  void aControlInALinkKeepsItsClick(String control) {
    var row =
        "<form onsubmit=\"record('used'); return false\"><a href=/new target=_blank>Row %s</a></form>";

    var reply = agent.open(site.page("/", row.formatted(control))).click("#go");

    assertThat(reply.has("opened_pages")).isFalse();
    Wait.eventually(() -> assertThat(site.recorded("used")).hasSize(1));
  }

  @Test
  void aPageThatOverwritesGlobalsStillOpensItsTab() {
    site.page("/new", "<h1>New</h1>");
    var markup =
        """
        <button onclick="window.open(self.URL)">Go</button>
        <script>
          var URL = '/new', navigation = {}, length = 3;
          onerror = (message) => record('error', message);
        </script>""";

    var reply = agent.open(site.page("/", markup)).click("button");

    assertThat(reply.each("opened_pages", "url")).containsExactly(site.url("/new"));
    assertThat(site.recorded("error")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          w.order = 7; w.onload = () => w.tell()                    | 7 receipt
          w.addEventListener('load', () => w.tell()); w.order = 7   | 7 receipt
          w.order = w.name; w.onload = () => w.tell()               | receipt receipt
          """)
  void propertiesAndListenersSetOnANewWindowSurviveItsLoad(String script, String expected) {
    site.page("/new", "<script>function tell() { record('told', `${order} ${name}`) }</script>");

    var reply =
        agent
            .open(site.page("/", button("const w = window.open('/new', 'receipt'); " + script)))
            .click("#go");

    assertThat(reply.each("opened_pages", "url")).containsExactly(site.url("/new"));
    Wait.eventually(() -> assertThat(site.recorded("told")).containsExactly(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          false | <button id=go onclick="window.open('/new'); top.location = '%s'">Go</button>
          true  | <a id=go href=%s target=_top onclick="window.open('/new')">Go</a>
          """)
  void aFrameThatLeavesThePageStillGetsItsTab(boolean isElsewhere, String opener) {
    var inner = isElsewhere ? sites.fresh("example.net") : site;
    inner.page("/new", "<h1>New</h1>");
    var frame = inner.page("/frame", opener.formatted(site.page("/next", "<h1>Next</h1>")));
    var markup = "<iframe src=%s></iframe>".formatted(frame);

    var reply = agent.open(site.page("/", markup)).click("#go");

    assertThat(reply.each("opened_pages", "page_id")).hasSize(1);
    Wait.eventually(() -> assertThat(inner.requests("/new")).hasSize(1));
    assertThat(site.requests("/next")).hasSize(1);
  }

  @Test
  void theReplyReportsATabThatDidNotOpenBecauseItsFrameWasRemoved() {
    site.page("/frame", button("window.open('/new'); queueMicrotask(() => frameElement.remove())"));

    var reply = agent.open(site.page("/", "<iframe src=/frame></iframe>")).click("#go");

    assertThat(reply.text()).contains("asked for a new tab, which did not open");
  }

  @Test
  void aLinkThatAlsoOpensATabStillHidesItsReferrer() {
    site.page("/new", "<h1>New</h1>");
    site.page("/next", "<h1>Next</h1><script>record('from', [document.referrer])</script>");
    var link = "<a href=/next rel=noreferrer onclick=\"window.open('/new')\">Go</a>";

    assertThat(agent.open(site.page("/", link)).click("a").has("opened_pages")).isTrue();

    Wait.eventually(() -> assertThat(site.recorded("from")).containsExactly("[\"\"]"));
  }

  @Test
  void aLinksTabHasNoOpenerAndNoReferrerIfTheLinkSaysSo() {
    site.page("/new", "<script>record('from', [opener, document.referrer])</script>");

    agent.open(site.page("/", "<a href=/new target=_blank rel=noreferrer>Go</a>")).click("a");

    Wait.eventually(() -> assertThat(site.recorded("from")).containsExactly("[null,\"\"]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"noopener", "noreferrer"})
  void windowOpenRespectsNoopenerAndNoreferrer(String feature) {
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
