package dev.baton.e2e.specs.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import org.junit.jupiter.api.Test;

/**
 * Promise 4 of docs/security.md: what the person enters during a handoff is masked, whatever the
 * field.
 */
class PersonsEditsSpec extends HandOverSpec {

  private void echoAt(String path) {
    site.route(path, request -> Response.html("<h1>Got " + request.parameter("a") + "</h1>"));
  }

  @Test
  void everyKindOfFieldIsMaskedAndUntouchedOnesAreNot() {
    var framed = sites.at("forms." + site.host()).page("/", "<input aria-label=Framed>");
    var markup =
        """
        <input aria-label="Untouched" value="As it was"> <input aria-label="Pet">
        <textarea aria-label="Story"></textarea>
        <div contenteditable aria-label="Editor" style="min-height: 2em"></div>
        <input aria-label="Keyed" onkeydown="if (event.key.length == 1) { value += event.key; return false }">
        <div id="host" style="width: 9em"></div>
        <iframe id="far" src="%s"></iframe> <iframe id="near" srcdoc="<body contenteditable>"></iframe>
        <script>host.attachShadow({mode: 'closed'}).innerHTML = '<input>'</script>
        """;
    var page = agent.open(site.page("/", markup.formatted(framed)));

    var outcome =
        handOver(
            page,
            tab -> {
              tab.getByLabel("Pet").pressSequentially("Qx1");
              tab.getByLabel("Story").fill("Qx2");
              tab.getByLabel("Editor").pressSequentially("Qx3");
              tab.getByLabel("Keyed").pressSequentially("Qx4");
              tab.locator("#host").click();
              tab.keyboard().type("Qx5");
              tab.frameLocator("#far").getByLabel("Framed").pressSequentially("Qx6");
              tab.frameLocator("#near").locator("body").pressSequentially("Qx7");
            });
    page.call("browser_read");

    assertThat(outcome.snapshot()).contains("As it was");
    assertThat(outcome.snapshot().lines().filter(line -> line.contains(MASK))).hasSize(7);
    assertThat(agent.transcript()).doesNotContainPattern("Qx\\d");
  }

  @Test
  void aCodeIsMaskedThoughItsLastKeyLeavesThePage() {
    echoAt("/check");
    var boxes =
        """
        <form action="/check" method="post"><input type="hidden" name="a">%s</form>
        <script>
          const form = document.forms[0];
          form.oninput = ({target}) => {
            form.a.value += target.value;
            target.nextElementSibling ? target.nextElementSibling.focus() : form.submit();
          };
        </script>
        """
            .formatted("<input maxlength=1>".repeat(6));
    var page = agent.open(site.page("/", boxes));

    var outcome =
        handOver(
            page,
            tab -> {
              tab.locator("[maxlength]").first().click();
              tab.keyboard().type("739184");
              tab.waitForURL("**/check");
            });

    assertThat(outcome.snapshot()).contains("Got " + MASK);
    assertThat(agent.transcript()).doesNotContain("739184");
    assertThat(relay.filesContaining("739184")).isEmpty();
  }

  @Test
  void aPasteInALaterDocumentIsKeptInSessionStorageAloneAndWithoutItsPrefixes() {
    echoAt("/check");
    site.page("/form", "<input id=from value=Marrowbone><form action=/check><input name=a></form>");
    var page = agent.open(site.page("/", "<a href=/form>Go on</a>"));

    var outcome =
        handOver(
            page,
            tab -> {
              tab.getByText("Go on").click();
              tab.locator("#from").press("Control+a");
              tab.locator("#from").press("Control+c");
              tab.locator("[name=a]").press("Control+v");
              tab.keyboard().type(" Lane 4\n");
              tab.waitForURL("**/check?*");
            });

    assertThat(outcome.string("url")).endsWith("?a=" + MASK);
    assertThat(page.navigate(site.url("/check?a=Marrowbone+Lane")).snapshot())
        .contains("Got Marrowbone Lane");
    assertThat(chromium.inWorker("chrome.storage.session.get()").toString())
        .contains("Marrowbone Lane 4");
    assertThat(chromium.inWorker("chrome.storage.local.get()").toString())
        .doesNotContain("Marrowbone");
  }

  @Test
  void aShortValueStaysMaskedWhenItsFormComesBack() {
    var form = "<form method=post><input name=a value='%s'><button>Send</button></form>";
    var page =
        agent.open(
            site.route("/", request -> Response.html(form.formatted(request.parameter("a")))));
    handOver(page, tab -> tab.locator("[name=a]").pressSequentially("Qy8"));

    var reply = page.click("text=Send");

    assertThat(site.requests("/")).last().matches(request -> request.parameter("a").equals("Qy8"));
    assertThat(reply.snapshot()).contains(MASK);
    assertThat(agent.transcript()).doesNotContain("Qy8");
  }

  @Test
  void aChoiceIsHiddenButItsLabelIsNot() {
    var choices =
        """
        <p>We ship to Portugal by Express post.</p>
        <select aria-label="Country"><option>Norway<option>Portugal</select>
        <label><input type="radio" name="post" checked> Standard post</label>
        <label><input type="radio" name="post"> Express post</label>
        <label><input type="checkbox"> Fragile</label>
        """;
    var page = agent.open(site.page("/", choices));

    var outcome =
        handOver(
            page,
            tab -> {
              tab.getByLabel("Country").press("ArrowDown");
              tab.getByLabel("Express post").check();
              tab.getByLabel("Fragile").check();
            });

    assertThat(outcome.snapshot())
        .contains("We ship to Portugal by Express post.", MASK)
        .doesNotContain("checked");
    assertThat(page.attempt("browser_hover", "ref", ":checked").errorCode())
        .isEqualTo("element_not_found");
  }

  @Test
  void neitherAPagesScriptNorTheAgentAfterwardsCountsAsThePerson() {
    var markup =
        """
        <input id="scripted"> <input id="later">
        <button onclick="scripted.value = 'Set by the page';
          scripted.dispatchEvent(new InputEvent('input', {bubbles: true}))">Suggest</button>
        """;
    var page = agent.open(site.page("/", markup));
    handOver(page, tab -> tab.getByText("Suggest").click());

    page.fill("#later", "Typed by the agent");

    assertThat(page.snapshot()).contains("Set by the page", "Typed by the agent");
  }
}
