package dev.baton.e2e.specs.actions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reply waits for the effects of its action, and not for the page's background activity. */
@Isolated("A page's timers count only if they fire about on time.")
class SettlingSpec extends Spec {
  private static final String SHOW =
      "<script>const show = () => fetch('/answer').then((r) => r.text()).then((text) => document.body.append(text))</script>";
  private final CountDownLatch never = new CountDownLatch(1);

  @BeforeEach
  void serveASlowAnswerAndOneThatNeverComes() {
    site.route(
        "/answer",
        request -> {
          // Simulates a slow server.
          Thread.sleep(200);
          return Response.text("text/plain", "The answer").header("Cache-Control", "no-store");
        });
    site.route(
        "/hang",
        request -> {
          never.await();
          return Response.text("text/plain", "");
        });
  }

  @AfterEach
  void releaseHangingRequests() {
    never.countDown();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show()",
        "setTimeout(show, 300)",
        "setTimeout(() => setTimeout(show, 100), 100)",
        "fetch('/answer').then(() => setTimeout(show, 150))",
        "requestAnimationFrame(() => setTimeout(show, 100))",
        "location = '/answer'"
      })
  void theReplyIncludesTheDelayedEffectsOfAClick(String handler) {
    var reply =
        agent
            .open(site.page("/", SHOW + "<button onclick=\"%s\">Go</button>".formatted(handler)))
            .click("button");

    assertThat(reply.snapshot()).contains("The answer");
    assertThat(reply.has("settled")).isFalse();
  }

  @Test
  void theReplyNamesAnErrorStatusUnlessTheRequestWasRepeatedWithSuccess() {
    var attempts = new AtomicInteger();
    site.route(
        "/save", request -> Response.html("").status(attempts.incrementAndGet() < 3 ? 500 : 200));
    var page =
        agent.open(
            site.page(
                "/",
                """
                <script>const save = () => fetch('/save', {method: 'POST'})</script>
                <button id=once onclick="save()">Save</button>
                <button id=twice onclick="save().then(save)">Save and retry</button>
                """));

    assertThat(page.click("#once").text()).contains("The site answered with HTTP 500.");
    assertThat(page.click("#twice").text()).doesNotContain("HTTP 500");
    assertThat(attempts).hasValue(3);
  }

  @Test
  void theReplyIncludesDelayedEffectsInAFrameOfAnotherSite() {
    var frame = site.page("/frame", SHOW + "<button onclick='setTimeout(show, 100)'>Go</button>");
    var page =
        agent.open(
            sites.fresh("example.net").page("/", "<iframe src='%s'></iframe>".formatted(frame)));

    assertThat(page.click("button").snapshot()).contains("The answer");
  }

  @Test
  void theReplyIncludesWhatAPageFetchesOnLoad() {
    assertThat(agent.open(site.page("/", SHOW + "<body onload=show()>")).latest().snapshot())
        .contains("The answer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setInterval(() => fetch('/answer?at=' + Date.now()), 50)",
        "(function again() { fetch('/answer').then(again) })()",
        "fetch('/hang')",
        "new EventSource('/hang')",
        "(function tick() { clock.textContent = Date.now(); setTimeout(tick, 10) })()",
        "(function draw() { clock.textContent = Date.now(); requestAnimationFrame(draw) })()"
      })
  void aPageWithConstantBackgroundActivityStillSettles(String backgroundScript) {
    var page =
        agent.open(
            site.page(
                "/",
                "<p id=clock></p><button onclick=\"this.after('Pressed')\">Go</button><script>%s</script>"
                    .formatted(backgroundScript)));

    var reply = page.click("button");

    assertThat(reply.snapshot()).contains("Pressed");
    assertThat(reply.has("settled")).isFalse();
  }

  @Test
  void aSpinnerThatTheActionStartedIsAwaitedOrElseNotSettled() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <style>@keyframes turn { to { transform: rotate(1turn) } } i { display: block; animation: turn 1s infinite }</style>
                <i>Logo</i>
                <button id=short onclick="innerHTML = '<i>o</i>'; setTimeout(() => innerHTML = 'Saved', 900)">Save</button>
                <button id=endless onclick="innerHTML = '<i>o</i>'">Build</button>"""));

    var saved = page.click("#short");
    var building = page.click("#endless");

    assertThat(saved.snapshot()).contains("Saved");
    assertThat(saved.has("settled")).isFalse();
    assertThat(building.string("settled")).isEqualTo("false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'aria-busy', 'true'", "'data-script-state', 'running'"})
  void anAttributeThatSaysBusyCountsAsASpinner(String attribute) {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <main id=app>Ready</main><script>const start = () => app.setAttribute(%s)</script>
                <button id=short onclick="start(); setTimeout(() => app.outerHTML = '<main id=app>Saved</main>', 900)">Save</button>
                <button id=endless onclick="start()">Build</button>"""
                    .formatted(attribute)));

    assertThat(page.click("#short").snapshot()).contains("Saved");
    assertThat(page.click("#endless").string("settled")).isEqualTo("false");
  }

  @Test
  void aSectionThatAScriptSlidesOpenIsShownOnceItIsOpen() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <button onclick="grow(0)">More</button>
                <div id=box style="overflow: hidden; height: 0"><p style="margin-top: 100px">Details</div>
                <script>
                  function grow(px) {
                    box.style.height = px + 'px';
                    if (px < 140) requestAnimationFrame(() => grow(px + 10));
                  }
                </script>"""));

    assertThat(page.click("button").snapshot()).contains("Details").doesNotContain("[hidden]");
  }

  @Test
  void aRequestThatNeverEndsIsASuccessThatIsNotSettled() {
    var reply =
        agent
            .open(
                site.page("/", "<button onclick=\"fetch('/hang', {method: 'POST'})\">Pay</button>"))
            .click("button");

    assertThat(reply.string("settled")).isEqualTo("false");
    assertThat(site.requests("/hang")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"browser_hover", "browser_scroll"})
  void theReplyHasWhatAHoverOrAScrollFetched(String tool) {
    var markup =
        tool.equals("browser_hover")
            ? "<p id=it style='margin-top:300px' onmouseenter='show()'>It</p>"
            : "<div style='height:60px;overflow:auto' onscroll='show()'><p id=it style='margin-top:900px'>It</p></div>";

    assertThat(agent.open(site.page("/", SHOW + markup)).call(tool, "ref", "#it").snapshot())
        .contains("The answer");
  }

  @Test
  void aBodyOfKnownLengthIsWaitedForLongAfterItsHeaders() {
    site.route(
        "/slow",
        request ->
            new Response(
                200,
                Map.of("Content-Type", "application/json"),
                6,
                out -> {
                  out.write('"');
                  out.flush();
                  // Simulates a slow server.
                  Thread.sleep(1600);
                  out.write("Late\"".getBytes(UTF_8));
                }));

    var reply =
        agent
            .open(
                site.page(
                    "/",
                    "<button onclick=\"fetch('/slow').then((r) => r.json()).then((text) => this.after(text))\">Go</button>"))
            .click("button");

    assertThat(reply.snapshot()).contains("Late");
    assertThat(reply.has("settled")).isFalse();
  }

  @Test
  void anUnfinishedStreamIsNotSettled() {
    site.route(
        "/stream",
        request ->
            Response.stream(
                "application/json",
                out -> {
                  out.write('[');
                  out.flush();
                  never.await();
                }));

    var reply =
        agent
            .open(
                site.page(
                    "/", "<button onclick=\"fetch('/stream').then((r) => r.json())\">Go</button>"))
            .click("button");

    assertThat(reply.string("settled")).isEqualTo("false");
  }

  @Test
  void thePagesGlobalsAreUnchanged() {
    var page =
        agent.open(
            site.page(
                "/",
                """
        <button>Go</button>
        <script>
          const state = () => [setTimeout, clearTimeout, requestAnimationFrame, open, Reflect.ownKeys(window).length];
          const before = state();
          setInterval(() => document.title = state().every((each, i) => each === before[i]) ? 'same' : 'changed', 20);
        </script>
        """));

    page.click("button");

    Wait.eventually(
        () -> assertThat(page.call("browser_snapshot").string("title")).isEqualTo("same"));
  }
}
