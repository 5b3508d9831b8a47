package dev.baton.e2e.specs.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Promise 4 of docs/security.md: a secret is masked however the person entered it, and however a
 * site spells it.
 */
class EnteredSecretsSpec extends HandOverSpec {
  @Test
  void aLongMessageDoesNotEvictEarlierSecrets() {
    var page =
        agent.open(site.page("/", "<input type=password> <input id=other> <textarea></textarea>"));

    handOver(
        page,
        tab -> {
          tab.locator("[type=password]").fill("qu1nce-paste");
          tab.locator("#other").fill("Wexcombe");
          tab.locator("textarea").click();
          for (int line = 0; line < 35; line++) {
            tab.keyboard().insertText("item " + line);
            tab.keyboard().press("Enter");
          }
        });

    assertThat(
            page.navigate(site.page("/sent", "<p>qu1nce-paste, Wexcombe, item 0, item 34"))
                .snapshot())
        .contains("••••, ••••, ••••, ••••");
  }

  /** Arriving at a new site changes the registered scripts, and Chrome then drops waiting ones. */
  @Test
  void aSlowPageOnASecondSiteOfTheHoldGetsTheBannerAndIsMasked() {
    var signIn = sites.fresh("example.org");
    var rest = new CountDownLatch(1);
    var slow =
        Response.stream(
            "text/html",
            out -> {
              out.write("<!doctype html>".getBytes(ISO_8859_1));
              out.flush();
              rest.await();
              out.write("<input type=password>".getBytes(ISO_8859_1));
            });
    var link = "<a href='%s'>Sign in</a>".formatted(signIn.route("/", request -> slow));
    var registered = "chrome.scripting.getRegisteredContentScripts().then(JSON.stringify)";

    handOver(
        agent.open(site.page("/", link)),
        tab -> {
          tab.getByText("Sign in").click();
          Wait.until(
              "the second site's registration",
              () -> chromium.inWorker(registered).toString().contains("example.org"));
          rest.countDown();
          person.banner(tab).button("Done");
          tab.locator("input").fill("s1ow-arrival");
        });

    assertThat(openOnAnotherSite("<p>It was s1ow-arrival").call("browser_snapshot").snapshot())
        .contains("It was " + MASK);
  }

  @Test
  void whatIsTypedInAFrameThatIsWrittenLaterIsMasked() {
    var markup =
        """
        <button onclick="fill(add('Now'))">Now</button>
        <button onclick="const frame = add('Later'); setTimeout(() => fill(frame), 300)">Later</button>
        <button onclick="fill(add('Scripted', {src: 'javascript:void 0'}))">Scripted</button>
        <button onclick="fill(add('Loading', {src: '/never'}))">Loading</button>
        <script>
          const add = (id, more) => document.body.appendChild(Object.assign(document.createElement('iframe'), {id}, more));
          function fill({contentDocument: page}) {
            page.open();
            page.write('<label>Answer <input></label>');
            page.close();
          }
        </script>
        """;
    var page = agent.open(site.page("/", markup));

    var outcome =
        handOver(
            page,
            tab -> {
              for (var when : List.of("Now", "Later", "Scripted", "Loading")) {
                tab.getByText(when).click();
                tab.frameLocator("#" + when).getByLabel("Answer").pressSequentially("Qz1-" + when);
              }
            });

    assertThat(outcome.snapshot().lines().filter(line -> line.contains(MASK))).hasSize(2);
    // Agents cannot read a frame that was written before it had loaded, but its site can repeat the
    // text.
    assertThat(page.navigate(site.page("/sent", "<p>Qz1-Scripted, Qz1-Loading")).snapshot())
        .contains("••••, ••••");
    assertThat(agent.transcript()).doesNotContain("Qz1");
  }

  @ParameterizedTest
  @CsvSource({
    "'Card number <input maxlength=4><input maxlength=4><input maxlength=4><input maxlength=4>', 5105 1051 8827 3640",
    "'<input name=a1><input name=a2><input name=a3><input name=a4>', 4929 1739 5550 2815",
    "'Payment <input name=a1><input name=a2><input name=a3><input name=a4>', 5105 1051 8827 3640",
    "'Verification code <input size=3>-<input size=3>', 582 907"
  })
  void aSecretInSeveralFieldsIsOneSecret(String fields, String secret) {
    var page =
        agent.open(
            site.page("/", "<form>" + fields + " <label>CVC <input maxlength=4></label></form>"));
    var groups = secret.split(" ", -1);

    handOver(
        page,
        tab -> {
          tab.locator("input").first().click();
          tab.keyboard().type(groups[0]);
          for (int i = 1; i < groups.length; i++) {
            tab.keyboard().press("Tab");
            tab.keyboard().type(groups[i]);
          }
          tab.getByLabel("CVC").fill("614");
        });

    var review = "<p>Paid with %s, CVC 614, order 6140<p>614 left".formatted(secret);
    for (var each :
        List.of(page.navigate(site.page("/review", review)), openOnAnotherSite(review).latest())) {
      assertThat(each.snapshot()).contains("Paid with ••••, CVC ••••, order 6140", "•••• left");
    }
  }

  @Test
  void aCodeThatIsSentBoxByBoxIsMaskedInTheUrl() {
    var boxes = "<input maxlength=1 name=d[] oninput=nextSibling.focus()>".repeat(6);
    var page = agent.open(site.page("/", "<form action=/in>" + boxes + "<button>Go</button>"));
    site.page("/in", "<h1>In</h1>");

    var outcome =
        handOver(
            page,
            tab -> {
              tab.locator("input").first().click();
              tab.keyboard().type("582907\n");
              tab.waitForURL("**/in?*");
            });

    assertThat(outcome.string("url")).endsWith("/in?d%5B%5D=••••");
  }

  @Test
  void anEscapedOrDifferentlyEncodedSecretIsMasked() {
    var form =
        "<form action=/in><input type=password name=a><input type=password name=b><button>Go</button></form>";
    var latin =
        site.route(
            "/",
            request -> Response.bytes("text/html; charset=iso-8859-1", form.getBytes(ISO_8859_1)));
    site.page("/in", "<h1>In</h1>");
    var escaped = "\"Tr0ub\\u0026d'or\\u003c3\" <b>Tr0ub&amp;d&#039;or&lt;3</b> Gr&uuml;nwald-4471";
    var file = site.route("/export", request -> Response.text("text/plain", escaped));
    var page = agent.open(latin);

    var outcome =
        handOver(
            page,
            tab -> {
              tab.locator("[name=a]").fill("Tr0ub&d'or<3");
              tab.locator("[name=b]").fill("Grünwald-4471");
              tab.getByText("Go").click();
              tab.waitForURL("**/in?*Gr%FCnwald*");
            });

    assertThat(outcome.string("url")).endsWith("/in?a=••••&b=••••");
    assertThat(page.call("browser_download", "url", file).string("text"))
        .isEqualTo("\"••••\" <b>••••</b> ••••");
    var strict = "require-trusted-types-for 'script'; trusted-types 'none'";
    page.navigate(
        site.route(
            "/source",
            request ->
                Response.html("<p>Got Gr&amp;uuml;nwald-4471 &amp;notit;")
                    .header("Content-Security-Policy", strict)));
    // A wait is matched in the page, so the page's own masking has decoded the entity.
    page.call("browser_wait_for", "text", "Got •••• &notit;", "timeout_s", 0);
  }

  @Test
  void anAnswerToAPromptIsASecretEvenWhileThePageLoads() {
    site.page("/locked", "<script>document.write('Third ' + prompt('Word?'))</script>");
    var markup =
        "<button onclick=\"document.body.append(' Got ' + prompt('Word?'))\">Ask</button> <a href=/locked>Locked</a>";
    var page = agent.open(site.page("/", markup));
    page.click("button");
    page.call("browser_handle_dialog", "accept", true, "prompt_text", "by-the-agent");

    handOver(
        page,
        tab -> {
          answer(tab, "Ask", "osprey-61");
          answer(tab, "Locked", "kestrel-62");
          tab.getByText("Third kestrel-62").waitFor();
        });

    assertThat(openOnAnotherSite("<p>by-the-agent, osprey-61, kestrel-62").latest().snapshot())
        .contains("by-the-agent, ••••, ••••");
    assertThat(agent.transcript()).doesNotContain("osprey", "kestrel");
    Wait.eventually(
        () ->
            assertThat(
                    chromium.inWorker("chrome.scripting.getRegisteredContentScripts()").toString())
                .doesNotContain(site.host()));
  }

  @Test
  void aPromptThatTheAgentLeftOpenIsThePersonsToAnswer() {
    var markup = "<button onclick=\"document.body.append(' Got ' + prompt('Word?'))\">Ask</button>";
    var page = agent.open(site.page("/", markup));
    var tab = person.tabAt(site.url("/"));
    var dialog = new AtomicReference<Dialog>();
    tab.onceDialog(dialog::set);
    page.click("button");
    var handoff = agent.handOff(site.host(), "page_id", page.id());

    person.openLink(handoff.link());
    handoff.awaitState("opened");
    tab.waitForCondition(() -> dialog.get() != null);
    dialog.get().accept("merlin-63");
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Got " + MASK);
  }

  private static void answer(Page tab, String button, String answer) {
    tab.onceDialog(dialog -> dialog.accept(answer));
    tab.getByText(button).click();
  }

  @Test
  void aPasswordManagersFillIsMaskedThoughThePageRemovesItsField() {
    var markup =
        """
        <input type=password id=word oninput="out.append('Got ' + value); this.remove()"> <p id=out>
        <button onclick="word.value = 'filled-by-scr1pt'; word.dispatchEvent(new Event('input', {bubbles: true}))">Fill</button>
        """;

    var outcome =
        handOver(agent.open(site.page("/", markup)), tab -> tab.getByText("Fill").click());

    assertThat(outcome.snapshot()).contains("Got " + MASK);
  }

  @Test
  @OwnEnvironment
  void rememberedSecretsAreNotOnDiskAndAreLostOnAnExtensionReload() {
    var echo = site.page("/echo", "<p>Got b1ttern-call <input type=password value=in-its-field>");
    var page = agent.open(site.page("/", "<input type=password>"));
    handOver(page, tab -> tab.locator("[type=password]").fill("b1ttern-call"));
    assertThat(page.navigate(echo).snapshot()).contains("Got " + MASK);
    assertThat(chromium.inWorker("chrome.storage.local.get()").toString())
        .doesNotContain("b1ttern");

    chromium.reloadExtension();
    Wait.eventually(
        () -> assertThat(page.attempt("browser_snapshot").errorCode()).startsWith("page_"));

    assertThat(agent.open(echo).latest().snapshot())
        .contains("Got b1ttern-call")
        .doesNotContain("in-its-field");
  }
}
