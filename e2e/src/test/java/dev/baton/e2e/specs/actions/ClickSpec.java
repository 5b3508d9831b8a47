package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A click hits the element that was named, once, or says what was in the way. */
class ClickSpec extends Spec {
  private static final String BUTTON =
      "<button id=go onclick=\"record('click', event.isTrusted)\">Go</button>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "<div style='height:3000px'></div>%s",
        "<div style='height:90px;overflow:auto'><div style='height:900px'></div>%s</div>",
        "<div style='position:fixed;inset:0 0 30%%;background:#eee'></div><p style='height:2000px'></p>%s<p style='height:2000px'></p>",
        "<div style='zoom:1.7;transform:rotate(20deg);margin:90px'>%s</div>",
        "<style>@keyframes in{from{margin-left:600px}}#go{animation:in .5s}</style>%s",
        "<style>@keyframes beat{to{scale:1.1}}#go{animation:beat .2s infinite}</style>%s",
        "<div><template shadowrootmode=closed>%s</template></div>",
        "<script>addEventListener('pointerdown', e => e.stopImmediatePropagation(), true)</script>%s"
      })
  void anElementIsHitWhereverItIs(String layout) {
    var reply = agent.open(site.page("/", layout.formatted(BUTTON))).click("text=Go");

    assertThat(reply.toString()).doesNotContain("not clicked");
    assertThat(site.recorded("click")).containsExactly("true");
  }

  @Test
  void aButtonIsHitThroughTransformedFramesOfOtherSites() {
    var middle = sites.fresh("example.net");
    var inner = site.page("/inner", "<p style='height:700px'></p>" + BUTTON);
    var framed =
        middle.page(
            "/",
            "<iframe style='border:9px solid;padding:7px;zoom:.8' src='%s'></iframe>"
                .formatted(inner));
    var page =
        agent.open(
            site.page(
                "/",
                "<p style='height:1500px'></p><iframe style='transform:scale(.7) rotate(8deg)' width=500 height=300 src='%s'></iframe>"
                    .formatted(framed)));

    page.click("#go");

    assertThat(site.recorded("click")).containsExactly("true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<div role=dialog aria-label=Cookies style='position:fixed;inset:0'><p>Yum</p></div> | covered by dialog \"Cookies\"",
        "<script>go.disabled = true</script> | is disabled",
        "<script>go.ariaDisabled = true</script> | is disabled",
        "<script>go.hidden = true</script> | is not visible",
        "<dialog id=d aria-label=Terms></dialog><script>d.showModal()</script> | dialog \"Terms\"",
        "<script>go.onpointermove = () => document.body.insertAdjacentHTML('beforeend', '<a href=#ad style=\"position:fixed;inset:0\">Ad</a>')</script> | covered by link \"Ad\""
      })
  void theErrorNamesWhatIsInTheWay(String obstacle, String message) {
    var reply =
        agent
            .open(site.page("/", "<h1>Shop</h1>" + BUTTON + obstacle))
            .attempt("browser_click", "ref", "#go");

    assertThat(reply.errorCode()).isEqualTo("not_actionable");
    assertThat(reply.errorMessage()).contains(message);
    assertThat(site.recorded("click")).isEmpty();
  }

  @Test
  void aButtonThatThePressShiftsIsStillClicked() {
    var form =
        "<input id=name onblur=\"this.insertAdjacentHTML('afterend', '<p style=height:80px>Too short</p>')\"><br>";
    var page = agent.open(site.page("/", form + BUTTON));
    page.fill("#name", "x");

    page.click("#go");

    assertThat(site.recorded("click")).containsExactly("true");
  }

  @Test
  void aRowIsNotClickedOnTheButtonInItsMiddle() {
    var row =
        """
        <div id=row onclick="record('row')" style="cursor:pointer;text-align:center">
          <button onclick="event.stopPropagation(); record('deleted')">Delete</button>
        </div>
        """;

    agent.open(site.page("/", row)).click("#row");

    assertThat(site.recorded("row")).hasSize(1);
    assertThat(site.recorded("deleted")).isEmpty();
  }

  @Test
  void anOldRefDoesNotClickTheElementThatTookItsPlace() {
    var page =
        agent.open(
            site.page(
                "/",
                "<div id=box>"
                    + BUTTON
                    + "</div><a href=# onclick='box.innerHTML += ``'>Redraw</a>"));
    var old = page.ref("button \"Go\"");
    page.click("text=Redraw");

    assertThat(page.attempt("browser_click", "ref", old).errorCode()).isEqualTo("stale_ref");
    assertThat(site.recorded("click")).isEmpty();
  }

  @Test
  void thePageReceivesTheMouseButtonClickCountAndModifiers() {
    var page =
        agent.open(
            site.page(
                "/",
                "<p ondblclick=\"record('double', event.shiftKey)\" oncontextmenu=\"record('menu', event.button)\">Item</p>"));

    page.call("browser_click", "ref", "p", "count", 2, "modifiers", List.of("shift"));
    page.call("browser_click", "ref", "p", "button", "right");

    assertThat(site.recorded("double")).containsExactly("true");
    assertThat(site.recorded("menu")).containsExactly("2");
  }

  @Test
  void aPointIsClickedInAGrantedFrameButNotInAnother() {
    var local = sites.at("localhost");
    var filling = "<body style='height:99vh' onclick=\"record('click')\">";
    var frames = "<body style=margin:0><iframe src='%s'></iframe><br><iframe src='%s'></iframe>";
    var granted = sites.fresh("example.net");
    var page =
        agent.open(
            site.page("/", frames.formatted(granted.page("/", filling), local.page("/", filling))));

    page.call("browser_click", "x", 100, "y", 70);
    var refused = page.attempt("browser_click", "x", 100, "y", 230);

    assertThat(granted.recorded("click")).hasSize(1);
    assertThat(refused.errorCode()).isEqualTo("consent_pending");
    assertThat(local.recorded("click")).isEmpty();
    assertThat(page.attempt("browser_click", "x", 9000, "y", 70).errorCode())
        .isEqualTo("invalid_argument");
  }

  @Test
  void theBannerOverAButtonNeitherBlocksNorGetsTheClick() {
    var corners =
        "<button id=go style='position:fixed;left:60px;bottom:40px' onclick=\"record('click')\">Go</button>";
    var page = agent.open(site.page("/", corners));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.complete(handoff);
    handoff.outcome();
    person.banner(tab).button("Take over");

    page.click("#go");

    assertThat(site.recorded("click")).hasSize(1);
    assertThat(page.snapshot()).contains("Go");
    person.banner(tab).press("Take over");
    Wait.eventually(
        () -> assertThat(page.attempt("browser_snapshot").toString()).contains("person_has_page"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"go.disabled = true", "go.outerHTML = go.outerHTML"})
  void aPressThatProducesNoClickIsReported(String onBlur) {
    var page = agent.open(site.page("/", "<input onblur='%s'>".formatted(onBlur) + BUTTON));
    page.click("input");

    assertThat(page.click("#go").snapshot()).contains("pressed but not clicked");
    assertThat(site.recorded("click")).isEmpty();
  }

  @Test
  void aPressThatRaisesADialogIsReportedAndReleasedWithoutAClick() {
    var page =
        agent.open(
            site.page(
                "/",
                BUTTON
                    + "<script>go.onmousedown = () => { go.onmousedown = null; onpointerup = () => record('up'); alert('Wait') }</script>"));

    var reply = page.click("#go");
    page.call("browser_handle_dialog", "accept", true);

    assertThat(reply.has("dialog")).isTrue();
    assertThat(reply.snapshot()).contains("pressed but not clicked");
    Wait.eventually(() -> assertThat(site.recorded("up")).hasSize(1));
    page.click("#go");
    assertThat(site.recorded("click")).hasSize(1);
  }

  @Test
  void aMenuThatOpensOnThePressNeedsNoClick() {
    var page =
        agent.open(
            site.page(
                "/",
                BUTTON + "<script>go.onpointerdown = () => go.outerHTML = '<p>Menu</p>'</script>"));

    assertThat(page.click("#go").snapshot()).contains("Menu").doesNotContain("not clicked");
  }

  @Test
  void hoveringOpensAMenuWhoseItemCanBeClicked() {
    var menu =
        "<style>nav:not(:hover) button{display:none}</style><nav><span>More</span><br>"
            + BUTTON
            + "</nav>";
    var page = agent.open(site.page("/", "<p>Top</p>" + menu));

    assertThat(page.call("browser_hover", "ref", "text=More").snapshot()).contains("button \"Go\"");
    page.click("#go");

    assertThat(site.recorded("click")).hasSize(1);
  }
}
