package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A dialog is reported in the reply, blocks other calls with its own error, and can be answered.
 */
class DialogSpec extends Spec {
  private static final String GUARDED =
      "<input id=draft><a href=/next>Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConfirmIsReportedAndAnswered(boolean accept) {
    var page =
        agent.open(
            site.page(
                "/", "<button onclick=\"this.after('Said ' + confirm('Sure?'))\">Delete</button>"));

    var dialog = page.click("button").field("dialog");

    assertThat(dialog.path("type").asText()).isEqualTo("confirm");
    assertThat(dialog.path("message").asText()).isEqualTo("Sure?");
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("dialog_open");
    assertThat(page.attempt("browser_navigate", "action", "reload").errorCode())
        .isEqualTo("dialog_open");
    assertThat(page.call("browser_handle_dialog", "accept", accept).snapshot())
        .contains("Said " + accept);
    assertThat(page.attempt("browser_handle_dialog", "accept", true).errorCode())
        .isEqualTo("invalid_argument");
  }

  @Test
  void aPromptTakesTextAndTheNextDialogIsReported() {
    var page =
        agent.open(
            site.page("/", "<button onclick=\"alert('Hello, ' + prompt('Name?'))\">Ask</button>"));
    page.click("button");

    var next = page.call("browser_handle_dialog", "accept", true, "prompt_text", "Zoë");

    assertThat(next.field("dialog").path("message").asText()).isEqualTo("Hello, Zoë");
  }

  @Test
  void aDialogDuringLoadIsInTheReplyToOpen() {
    var page = agent.open(site.page("/", "<script>alert('Welcome')</script><h1>Home</h1>"));

    assertThat(page.latest().field("dialog").path("message").asText()).isEqualTo("Welcome");
    assertThat(page.call("browser_handle_dialog", "accept", true).snapshot()).contains("Home");
  }

  @Test
  void aDialogBetweenCallsIsReportedByTheNextCall() {
    var raise = new CountDownLatch(1);
    site.route(
        "/poll",
        request -> {
          raise.await();
          return Response.text("text/plain", "");
        });
    var page =
        agent.open(
            site.page(
                "/",
                "<h1>Home</h1><script>fetch('/poll').then(() => record('said', confirm('Stay?')))</script>"));

    raise.countDown();

    Wait.eventually(
        () ->
            assertThat(page.attempt("browser_snapshot").toString())
                .contains("dialog_open", "Stay?"));
    page.call("browser_handle_dialog", "accept", true);
    assertThat(site.recorded("said")).containsExactly("true");
  }

  @Test
  void aLeavePagePromptIsAnsweredEitherWayAndThePersonKeepsTheirTab() {
    var front = chromium.frontUrl();
    var next = site.page("/next", "<h1>Next</h1>");
    var page = agent.open(site.page("/", GUARDED));
    page.fill("#draft", "unsaved");

    assertThat(page.navigate(next).field("dialog").path("type").asText()).isEqualTo("beforeunload");
    assertThat(page.call("browser_handle_dialog", "accept", false).string("url"))
        .isEqualTo(site.url("/"));
    assertThat(page.click("a").field("dialog").path("type").asText()).isEqualTo("beforeunload");
    assertThat(page.call("browser_handle_dialog", "accept", true).snapshot()).contains("Next");
    Wait.eventually(() -> assertThat(chromium.frontUrl()).isEqualTo(front));
  }

  @Test
  void theReleaseOfEnterDoesNotMakeASentFormLookUnsaved() {
    site.page("/saved", "<h1>Saved</h1>");
    var url =
        site.page(
            "/",
            """
            <form method=post action=/saved onkeyup="dirty = true" onsubmit="dirty = false">Name <input></form>
            <script>var dirty; onbeforeunload = (event) => { if (dirty) event.preventDefault() }</script>
            """);
    var page = agent.open(url);

    assertThat(page.call("browser_fill", "ref", "input", "value", "a", "submit", true).text())
        .contains("Saved");
    page.navigate(url);
    page.fill("input", "b");
    assertThat(page.call("browser_press_key", "key", "Enter").text()).contains("Saved");
  }

  @Test
  void aDialogOutsideTheIdentityIsNotReadAndDoesNotBlockNavigation() {
    var away = sites.fresh("example.net").page("/", "<script>alert('Private words')</script>");
    var home = site.page("/", "<a href='%s'>Away</a>".formatted(away));
    var page = agent.open(home);

    assertThat(page.click("a").string("outside_identity")).isEqualTo("true");
    assertThat(page.attempt("browser_handle_dialog", "accept", true).errorCode())
        .isEqualTo("outside_identity");
    assertThat(page.navigate(home).snapshot()).contains("Away");
    assertThat(agent.transcript()).doesNotContain("Private");
  }
}
