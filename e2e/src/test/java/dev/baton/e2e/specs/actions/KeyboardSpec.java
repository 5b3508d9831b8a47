package dev.baton.e2e.specs.actions;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Desktop;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Promise 6 of docs/security.md, with a window manager and real keys: what the person types stays
 * where they type.
 */
@EnabledOnOs(OS.LINUX)
@OwnEnvironment(desktop = true)
@Isolated("The extension has only a few seconds to open a page's new tab in the background.")
class KeyboardSpec extends Spec {
  private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz";
  private static final String GUARDED =
      "<script>addEventListener('beforeunload', (event) => event.preventDefault())</script>";

  enum Place {
    ANOTHER_TAB,
    ANOTHER_WINDOW,
    ANOTHER_PROGRAM
  }

  private Desktop desktop;
  private Site provider;
  private Place place;
  private int rounds = 1;

  @ParameterizedTest
  @EnumSource
  void thePersonLosesNoKeystroke(Place place) {
    putPersonIn(place);
    checkOpeningATab("<a id=go href=/new target=_blank>Go</a>");
    checkSignInPopUp();
    checkLeavePagePrompts();
    checkActingInAFrontTab();
  }

  /** The places to measure: all, or the one that {@code -Dplace} names. */
  static List<Place> places() {
    var only = System.getProperty("place");
    return only == null ? List.of(Place.values()) : List.of(Place.valueOf(only));
  }

  @Tag("measurement")
  @ParameterizedTest
  @MethodSource("places")
  void noKeystrokeIsLostInTenRuns(Place place) {
    rounds = 10;
    thePersonLosesNoKeystroke(place);
    checkOpeningATab("<button id=go onclick=\"window.open('/new')\">Go</button>");
  }

  /** Each place gets a third of the cases. */
  @ParameterizedTest
  @EnumSource
  void noKeystrokeIsLostWithAnyOpenerOrDialog(Place place) {
    putPersonIn(place);
    var checks = openerAndDialogChecks();
    var places = List.of(Place.values());
    for (var i = places.indexOf(place); i < checks.size(); i += places.size()) {
      checks.get(i).run();
    }
  }

  /** Once each, or as often as -Drounds says. */
  @Tag("measurement")
  @ParameterizedTest
  @MethodSource("places")
  void noKeystrokeIsLostWithAnyOpenerOrDialogInAnyPlace(Place place) {
    rounds = Integer.getInteger("rounds", 1);
    putPersonIn(place);
    openerAndDialogChecks().forEach(Runnable::run);
  }

  private List<Runnable> openerAndDialogChecks() {
    var checks = new ArrayList<Runnable>();
    for (var opener : NewTabSpec.OPENERS) {
      checks.add(() -> checkOpeningATab(opener));
    }
    site.page("/frame", "<button id=go onclick=\"window.open('/new')\">Go</button>");
    provider.page("/frame", "<a id=go href=%s target=_blank>Go</a>".formatted(site.url("/new")));
    provider.page(
        "/script",
        "<button id=go onclick=\"window.open('%s', 'w', 'width=400')\">Go</button>"
            .formatted(site.url("/new")));
    for (var url : List.of("/frame", provider.url("/frame"), provider.url("/script"))) {
      checks.add(() -> checkOpeningATab("<iframe src=%s></iframe>".formatted(url)));
    }
    var link = "<a id=go href=/new target=_blank>Go</a>";
    checks.add(() -> checkOpeningATab(link, "browser_press_key", "ref", "#go", "key", "Enter"));
    var form = "<form action=/new target=_blank><input id=go name=q></form>";
    checks.add(() -> checkOpeningATab(form, "browser_press_key", "ref", "#go", "key", "Enter"));
    var plain = "<a id=go href=/new>Go</a>";
    checks.add(() -> checkOpeningATab(plain, "browser_click", "ref", "#go", "button", "middle"));
    checks.add(this::checkDialogs);
    return checks;
  }

  private void checkDialogs() {
    var asks = "<button onclick=\"alert(1); confirm(2); prompt(3); record('asked')\">Go</button>";
    whileTyping(
        "alert, confirm and prompt",
        asks,
        page -> {
          page.click("button");
          for (var type : List.of("alert", "confirm", "prompt")) {
            answer(page, page.latest(), type, true);
          }
        });
  }

  /** The page uses its new window synchronously, so Chrome brings the tab forward. */
  @ParameterizedTest
  @EnumSource
  void theFocusIsRestoredWhenChromeTakesIt(Place place) {
    putPersonIn(place);
    var script = "window.open('').document.body.append('Written')";
    var page = open("<button onclick=\"%s\">Go</button>".formatted(script));
    var title = desktop.focusedTitle();

    assertThat(page.click("button").each("opened_pages", "page_id")).hasSize(1);

    eventually(() -> assertThat(desktop.focusedTitle()).isEqualTo(title));
  }

  @Test
  void thePersonsOwnClickInAnAgentsTabOpensAWindowInFront() {
    desktop = chromium.display().desktop();
    site.page("/new", "<title>Pop-up</title>");
    var url =
        site.page("/", "<button onclick=\"window.open('/new', '', 'width=400')\">Go</button>");
    agent.open(url);
    var tab = person.tabAt(url);
    tab.bringToFront();

    tab.click("button");

    eventually(() -> assertThat(desktop.focusedTitle()).startsWith("Pop-up"));
    assertThat(chromium.inWorker("chrome.windows.getLastFocused()").path("type").asText())
        .isEqualTo("popup");
  }

  private void checkOpeningATab(String opener) {
    checkOpeningATab(opener, "browser_click", "ref", "#go");
  }

  private void checkOpeningATab(String opener, String tool, Object... arguments) {
    site.page("/new", "<button onclick=\"record('click')\">Here</button>");
    whileTyping(
        tool + " " + opener,
        opener,
        page -> {
          var clicks = site.recorded("click").size();
          var opened = openedBy(page.call(tool, arguments));
          opened.click("text=Here");
          assertThat(site.recorded("click")).hasSize(clicks + 1);
          opened.call("browser_close");
        });
  }

  private void checkSignInPopUp() {
    var signIn =
        site.page("/sign-in", "<script>location = '%s'</script>".formatted(provider.url("/")));
    provider.page(
        "/",
        "<script>opener.postMessage('ready', '*'); onmessage = ({ data }) => location = data</script>");
    site.page(
        "/consent",
        """
        <button onclick="opener.postMessage('token', '*')">Allow</button>
        <script>onmessage = ({ data, source }) => source === opener && data === name && data === sessionStorage.state && close()</script>""");
    var markup =
        """
        <button onclick="sessionStorage.state = 'sign-in'; popUp = window.open('%s', 'sign-in', 'width=400'); popUp.focus()">Go</button>
        <script>
          onmessage = ({ source, data }) =>
            source === popUp && popUp.postMessage(data === 'ready' ? origin + '/consent' : 'sign-in', '*');
          setInterval(() => window.popUp?.closed && (document.body.innerText = 'Signed in'), 50);
        </script>"""
            .formatted(signIn);
    whileTyping(
        "a sign-in pop-up",
        markup,
        page -> {
          var popUp = openedBy(page.click("button"));
          eventually(() -> assertThat(popUp.attempt("browser_snapshot").text()).contains("Allow"));
          popUp.attempt("browser_click", "ref", "button");
          page.call("browser_wait_for", "text", "Signed in");
        });
  }

  private void checkLeavePagePrompts() {
    var next = site.page("/next", "<h1>Next</h1><a href=/>Back</a>" + GUARDED);
    whileTyping(
        "leave-page prompts: click, reload, navigate and close",
        "<h1>First</h1><a href=/next>Next</a>" + GUARDED,
        page -> {
          assertThat(answer(page, page.click("a"), "beforeunload", true).string("url"))
              .isEqualTo(next);
          page.click("h1");
          answer(page, page.call("browser_navigate", "action", "reload"), "beforeunload", false);
          var left = answer(page, page.navigate(site.url("/")), "beforeunload", true);
          assertThat(left.string("url")).isEqualTo(site.url("/"));
          page.click("h1");
        });
  }

  /** The person has left the agent's page in front, as they do after a handoff. */
  private void checkActingInAFrontTab() {
    if (place == Place.ANOTHER_TAB) {
      return;
    }
    whileTyping(
        "a click and a dialog in a front tab",
        "<button onclick=\"confirm('Sure?')\">Go</button>",
        page -> {
          var tab =
              "chrome.tabs.query({ url: '%s' }).then(([tab]) => %%s)".formatted(site.url("/"));
          chromium.inWorker(tab.formatted("chrome.tabs.update(tab.id, { active: true })"));
          answer(page, page.click("button"), "confirm", true);
          eventually(
              () ->
                  assertThat(chromium.inWorker(tab.formatted("tab.active")).asBoolean()).isTrue());
        });
  }

  private static Reply answer(AgentPage page, Reply asked, String type, boolean accept) {
    assertThat(asked.field("dialog").path("type").asText()).isEqualTo(type);
    return page.call("browser_handle_dialog", "accept", accept);
  }

  private AgentPage openedBy(Reply reply) {
    assertThat(reply.each("opened_pages", "page_id")).hasSize(1);
    return agent.page(reply.each("opened_pages", "page_id").get(0));
  }

  /** The person types the alphabet over and over, until the work is done and its page is closed. */
  private void whileTyping(String what, String markup, Consumer<AgentPage> work) {
    for (var round = 0; round < rounds; round++) {
      var page = open(markup);
      var before = received().length();
      var typed = new StringBuilder();
      var working =
          CompletableFuture.runAsync(
              () -> {
                work.accept(page);
                page.call("browser_close");
              });
      do {
        desktop.type(ALPHABET);
        typed.append(ALPHABET);
      } while (!working.isDone());
      working.join();
      eventually(
          () -> assertThat(received().substring(before)).as(what).isEqualTo(typed.toString()));
    }
    System.out.printf("%s, no letter lost in %d: %s%n", place, rounds, what.replace('\n', ' '));
  }

  /** Opens the agent's page in the first window, and puts the person in their place. */
  private AgentPage open(String markup) {
    desktop.focus(place == Place.ANOTHER_WINDOW ? "First window" : "Desk");
    var page = agent.open(site.page("/", markup));
    desktop.focus(place == Place.ANOTHER_PROGRAM ? Desktop.OTHER_PROGRAM : "Desk");
    if (place != Place.ANOTHER_PROGRAM) {
      eventually(() -> assertThat(evaluateInPersonsTab("document.hasFocus()")).isEqualTo("true"));
    }
    return page;
  }

  private String received() {
    return place == Place.ANOTHER_PROGRAM
        ? desktop.typedInOtherProgram()
        : evaluateInPersonsTab("text.value");
  }

  private String evaluateInPersonsTab(String expression) {
    var desk = chromium.tabsAt(site.url("/desk")).get(0);
    return chromium.devTools().evaluate(desk, expression).asText();
  }

  private void putPersonIn(Place chosen) {
    place = chosen;
    desktop = chromium.display().desktop();
    provider = sites.fresh("example.net");
    var desk = site.page("/desk", "<title>Desk</title><textarea id=text autofocus></textarea>");
    if (place == Place.ANOTHER_WINDOW) {
      person.visit(site.page("/first", "<title>First window</title>"));
      chromium.inWorker("chrome.windows.create({ url: %s })".formatted(Json.of(desk)));
    } else {
      person.visit(desk);
    }
    person.tabAt(desk).click("textarea");
    person.disconnect();
  }
}
