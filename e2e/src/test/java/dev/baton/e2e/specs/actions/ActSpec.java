package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Several steps in one call: what is reported, where it stops, and that none is done twice. */
class ActSpec extends Spec {
  private static final String COUNTER =
      """
      <h1>Counter</h1>
      <button id=add onclick="record('added', ''); out.textContent++">Add</button> <output id=out>0</output>
      """;
  private static final String SIGN_IN =
      """
      <h1>Sign in</h1><form method=post action=/session>
      <label>Email <input name=email></label><label>Password <input name=password type=password></label>
      <button>Sign in</button></form>
      """;
  private static final Map<String, Object> ADD = click("#add");

  private static Map<String, Object> step(String action, Object... arguments) {
    var step = new HashMap<String, Object>(Map.of("action", action));
    for (int i = 0; i < arguments.length; i += 2) {
      step.put((String) arguments[i], arguments[i + 1]);
    }
    return step;
  }

  private static Map<String, Object> click(String ref) {
    return step("click", "ref", ref);
  }

  private static Map<String, Object> fill(String ref, String value) {
    return step("fill", "ref", ref, "value", value);
  }

  private static Reply act(AgentPage page, Object... steps) {
    return page.attempt("browser_act", "steps", List.of(steps));
  }

  private static int done(Reply reply) {
    return reply.field("steps_done").asInt();
  }

  private void assertAdded(int times) {
    Wait.eventually(() -> assertThat(site.recorded("added")).hasSize(times));
  }

  @Test
  void aChoreAcrossPagesGivesOneReplyWithWhatWasRead() {
    site.page("/login", SIGN_IN);
    site.route("/session", request -> Response.redirect("/note"));
    site.page(
        "/note",
        """
        <p id=rules>Be brief.</p><form method=post action=/notes><input name=title aria-label=Title>
        <input type=file id=file onchange="record('file', files[0].name)"><button>Save</button></form>
        """);
    site.page("/notes", "<h1>Note saved</h1>");
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    var reply =
        act(
                page,
                step("navigate", "url", site.url("/login")),
                fill("[name=email]", "ada@example.com"),
                fill("[name=password]", "tulip-47-anvil"),
                click("button"),
                step("read", "ref", "#rules"),
                fill("[name=title]", "Plums"),
                step("upload", "ref", "#file", "name", "a.txt", "content_base64", "YQ=="),
                step("press_key", "ref", "[name=title]", "key", "Enter"),
                step("wait_for", "text", "Note saved"))
            .succeeded();

    assertThat(done(reply)).isEqualTo(9);
    assertThat(site.requests("/session").get(0).parameter("password")).isEqualTo("tulip-47-anvil");
    assertThat(site.requests("/notes").get(0).parameter("title")).isEqualTo("Plums");
    assertThat(site.recorded("file")).containsExactly("a.txt");
    assertThat(reply.text())
        .contains("- step: 5\n  action: read\n  markdown:\n  Be brief.")
        .doesNotContain("tulip");
    assertThat(reply.snapshot()).contains("Note saved");
  }

  @Test
  void theReplyShowsEveryChangeSinceBeforeTheFirstStep() {
    var page = agent.open(site.page("/", "<input id=name aria-label=Name>" + COUNTER));

    var reply = act(page, fill("#name", "Ada"), ADD, ADD).succeeded();

    assertThat(reply.snapshot()).contains("Changed:", "Ada", "2").doesNotContain("Counter");
  }

  @Test
  void aBadStepIsNamedAndNoneIsRun() {
    var page = agent.open(site.page("/", COUNTER));

    assertThat(act(page, ADD, step("click")).errorMessage()).startsWith("Step 2: Give either ref");
    assertThat(act(page, ADD, step("act")).errorMessage()).startsWith("Step 2: action must be");
    assertThat(act(page, ADD, step("navigate", "url", "https://other.example.net/")).errorCode())
        .isEqualTo("outside_identity");
    assertThat(act(page, ADD, fill("#add", "••••")).errorCode()).isEqualTo("invalid_argument");
    assertThat(act(page, Collections.nCopies(26, ADD).toArray()).errorCode())
        .isEqualTo("too_large");
    assertThat(page.snapshot()).contains("0");
    assertThat(site.recorded("added")).isEmpty();
  }

  @Test
  void aRepeatAfterAFailureGoesOnAtTheFailedStep() {
    var page = agent.open(site.page("/", COUNTER));
    Object[] steps = {ADD, click("#later"), ADD};

    var failed = act(page, steps);
    assertThat(failed.errorCode()).isEqualTo("element_not_found");
    assertThat(done(failed)).isEqualTo(1);
    assertThat(failed.string("advice")).contains("Step 2 (click) failed. Not run: step 3.");
    assertThat(done(act(page, steps))).isEqualTo(1);

    person
        .tabAt(site.url("/"))
        .evaluate("out.insertAdjacentHTML('afterend', '<button id=later>Later</button>')");
    var resumed = act(page, steps).succeeded();

    assertThat(done(resumed)).isEqualTo(3);
    assertThat(resumed.snapshot()).contains("2");
    assertAdded(2);
  }

  @Test
  void aRepeatAfterOtherInputIsRefusedUntilThePageIsLoadedAgain() {
    var page = agent.open(site.page("/", COUNTER));
    act(page, ADD, click("#absent"));
    page.click("h1");

    var refused = act(page, ADD, click("#absent"));
    assertThat(refused.errorCode()).isEqualTo("outcome_unknown");
    assertThat(done(refused)).isEqualTo(1);
    assertAdded(1);

    page.call("browser_navigate", "action", "reload");
    page.snapshot();
    act(page, ADD, click("#absent"));
    assertAdded(2);
  }

  @Test
  void aRepeatIsRefusedOnceThePageHasLoadedAgainByItself() {
    var page = agent.open(site.page("/", "<input id=name>" + COUNTER));
    act(page, fill("#name", "Ada"), click("#absent"));

    person.tabAt(site.url("/")).reload();

    assertThat(act(page, fill("#name", "Ada"), click("#absent")).errorMessage())
        .contains("has loaded again");
  }

  @Test
  void anotherFileOfTheSameNameIsNoRepeat() {
    var page =
        agent.open(
            site.page(
                "/",
                "<h1>Import</h1><input type=file onchange=\"files[0].text().then((text) => record('file', text))\">"));

    for (var content : List.of("YQ==", "Yg==")) {
      act(
          page,
          step("upload", "ref", "input", "name", "a.txt", "content_base64", content),
          click("#absent"));
    }

    Wait.eventually(() -> assertThat(site.recorded("file")).containsExactly("a", "b"));
  }

  @Test
  void ofFillsInARowTheOneThatFailedIsNamed() {
    var page =
        agent.open(site.page("/", "<input id=a><input id=b readonly><input id=c>" + COUNTER));

    var failed = act(page, fill("#a", "one"), fill("#b", "two"), fill("#c", "three"), ADD);

    assertThat(failed.errorCode()).isEqualTo("not_actionable");
    assertThat(done(failed)).isEqualTo(1);
    assertThat(failed.snapshot()).contains("one").doesNotContain("three");
  }

  @Test
  void aDialogStopsTheStepsUnlessTheNextAnswersIt() {
    var page =
        agent.open(
            site.page("/", "<a id=ask href=# onclick=\"confirm('Sure?')\">Ask</a>" + COUNTER));

    var stopped = act(page, ADD, click("#ask"), ADD).succeeded();
    assertThat(stopped.string("stopped")).isEqualTo("dialog");
    assertThat(done(stopped)).isEqualTo(2);
    assertThat(stopped.field("dialog").path("message").asText()).isEqualTo("Sure?");
    page.call("browser_handle_dialog", "accept", true);
    assertThat(done(act(page, ADD, click("#ask"), ADD))).isEqualTo(3);
    assertAdded(2);

    var answered = act(page, click("#ask"), step("handle_dialog", "accept", true), ADD);
    assertThat(done(answered)).isEqualTo(3);
    assertThat(answered.text()).contains("A dialog (confirm) said: Sure?");
  }

  @Test
  void aSignInThatTheStepsDoNotExpectStopsThem() {
    site.page("/login", SIGN_IN);
    var page = agent.open(site.page("/", "<a href=/login>Search</a>"));

    var stopped = act(page, click("a"), fill("[name=email]", "plums"), click("button"));

    assertThat(stopped.string("stopped")).isEqualTo("wall");
    assertThat(done(stopped)).isEqualTo(1);
    assertThat(stopped.field("needs_person").path("kind").asText()).isEqualTo("login");
    assertThat(stopped.snapshot()).contains("Password").doesNotContain("plums");
  }

  @Test
  void noInputFollowsAStepThatTheSiteOrTheBrowserRefused() {
    site.route("/save", request -> Response.html("").status(500));
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form><input required><button id=send>Send</button></form>
                <button id=save onclick="fetch('/save', {method: 'POST'})">Save</button>
                """
                    + COUNTER));

    var invalid = act(page, click("#send"), ADD);
    var refused = act(page, click("#save"), step("read"), ADD);

    assertThat(invalid.string("stopped")).isEqualTo("warning");
    assertThat(invalid.text()).contains("The form was not submitted");
    assertThat(done(refused)).isEqualTo(2);
    assertThat(refused.text()).contains("HTTP 500");
    assertThat(act(page, click("#save"), step("read"), ADD).errorMessage())
        .contains("may not have worked");
    assertThat(site.recorded("added")).isEmpty();
  }

  @Test
  void aSecondRefusalInTheSameWordsStopsTheStepsToo() {
    var form = "<form method=post action=/refused><input name=sku><button>Save</button></form>";
    site.page("/refused", "<ul class=messages><li class=warning>It already exists</ul>" + form);
    var page = agent.open(site.page("/", form));

    var last = act(page, fill("input", "a"), click("button"));
    var again = act(page, fill("input", "b"), click("button"), fill("input", "c"), click("button"));

    assertThat(done(last)).isEqualTo(2);
    assertThat(done(again)).isEqualTo(2);
    for (var reply : List.of(last, again)) {
      assertThat(reply.string("stopped")).isEqualTo("warning");
      assertThat(reply.text()).contains("The page said: It already exists");
    }
  }

  @Test
  void anErrorThatOutlastsAnotherTryStopsTheSteps() {
    site.page("/save", "");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p id=problem class=error></p>
                <button id=save onclick="fetch('/save', {method: 'POST'}).then(() => problem.textContent = 'Taken')">Save</button>
                """
                    + COUNTER));
    page.click("#save");

    var reply = act(page, step("hover", "ref", "#add"), click("#save"), ADD);

    assertThat(done(reply)).isEqualTo(2);
    assertThat(reply.text()).contains("The page still says: Taken");
  }

  @Test
  void aFormThatComesBackIsNotLeft() {
    var form =
        "<h1>Edit</h1><form method=post action=%s><input name=text><button>Save</button></form>";
    site.page("/conflict", form.formatted("/conflict"));
    site.page("/thanks", "<title>Done</title><h1>Done</h1>");
    var leave = step("navigate", "url", site.page("/", form.formatted("/conflict")));
    var page = agent.open(site.page("/new", form.formatted("/thanks")));

    var reply = act(page, click("button"), leave, click("button"), leave);

    assertThat(done(reply)).isEqualTo(3);
    assertThat(reply.text()).contains("It led to " + site.url("/thanks"), "with the form again");
  }

  @Test
  void anErrorInThePagesOwnDialogStopsTheSteps() {
    var page =
        agent.open(
            site.page(
                "/",
                "<button id=save onclick=box.show()>Save</button><dialog id=box aria-label='Save error'>Full</dialog>"
                    + COUNTER));

    var reply = act(page, click("#save"), ADD);

    assertThat(reply.string("stopped")).isEqualTo("warning");
    assertThat(site.recorded("added")).isEmpty();
  }

  @Test
  void aWaitHasItsOwnTimeout() {
    var page = agent.open(site.page("/", COUNTER));

    var failed = act(page, ADD, step("wait_for", "text", "Never", "timeout_s", 1), ADD);

    assertThat(failed.errorCode()).isEqualTo("timeout");
    assertThat(done(failed)).isEqualTo(1);
    assertAdded(1);
  }

  @Test
  void pausingAgentsStopsTheStepsAndSaysHowFarTheyGot() {
    var page = agent.open(site.page("/", COUNTER));
    var running =
        page.begin(
            "browser_act",
            "steps",
            List.of(ADD, step("read"), step("wait_for", "text", "Never"), ADD));
    assertAdded(1);

    person.pressInPopup("Pause agents");
    var stopped = running.join();
    person.pressInPopup("Resume agents");

    assertThat(stopped.errorCode()).isEqualTo("paused");
    assertThat(done(stopped)).isEqualTo(2);
    assertAdded(1);
  }
}
