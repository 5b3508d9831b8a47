package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The format of a snapshot's outline, and which elements it includes. */
class OutlineSpec extends Spec {
  private String outlineOf(String markup) {
    return Outlines.withoutRefs(agent.open(site.page("/", markup)).latest().snapshot());
  }

  @Test
  void controlsHaveTheirRolesNamesValuesAndStates() {
    var outline =
        outlineOf(
            """
            <h2>Order</h2>
            <label for="n">Name</label> <input id="n" value="Zoë" required>
            <span id="when">Arrives</span> <input type="date" aria-labelledby="when" value="2030-01-02">
            <label>Size <select><option>Small<option selected>Large</select></label>
            <label><input type="checkbox" checked> Gift</label>
            <label><input type="checkbox" hidden> Express</label>
            <input type="range" aria-label="Tip" min="0" max="9" value="3">
            <input aria-label="Born" placeholder="DD.MM.YYYY">
            <input type="password" aria-label="Passphrase">
            <div contenteditable aria-label="Note"><div>One</div><div>Two</div></div>
            <details><summary>More</summary>Folded away</details>
            <button aria-label="Close">×</button>
            <button><i class="fa fa-trash"></i></button>
            <input type="submit" value="" title="Erase">
            <textarea aria-label="Story"></textarea>
            <fieldset disabled><legend>Later</legend><input type="submit"></fieldset>
            """);

    assertThat(outline)
        .isEqualTo(
            """
            - heading "Order" [level=2]
            - textbox "Name" [required]: Zoë
            - textbox "Arrives" [type=date]: 2030-01-02
            - combobox "Size": Large
              - options: Small | Large
            - checkbox "Gift" [checked]
            - checkbox "Express"
            - slider "Tip" [min=0] [max=9]: 3
            - textbox "Born" [placeholder="DD.MM.YYYY"]
            - textbox "Passphrase" [type=password]
            - textbox "Note": One\\nTwo
            - button "More" [collapsed]
            - button "Close"
            - button [icon=trash]
            - button "Erase"
            - textbox "Story" [multiline]
            - group "Later" [disabled]
              - button "Submit" [disabled]\
            """);
  }

  @Test
  void wrappersAreDroppedAndARowTakesOneLineBesidesItsControls() {
    var outline =
        outlineOf(
            """
            <nav><div><ul><li><a href="/a"><span>Home</span></a><li><a href="/b">Help</a></ul></div></nav>
            <div><div><p>Plain <b>bold</b>ly said.</p></div></div>
            <table>
              <tr><th>Item<th>Note<th>Price<th>
              <tr><td>Tea<td><td><div>3</div> <div>EUR</div><td><button>Buy</button>
            </table>
            """);

    assertThat(outline)
        .isEqualTo(
            """
            - navigation
              - link "Home"
              - link "Help"
            - text: Plain boldly said.
            - table
              - row [header]: Item | Note | Price
              - row: Tea |  | 3 EUR
                - button "Buy"\
            """);
  }

  @Test
  void whatIsNotDrawnIsLeftOut() {
    var outline =
        outlineOf(
            """
            <p hidden>Hidden</p> <p aria-hidden="true">Decoration</p> <div inert><button>Inert</button></div>
            <div style="height: 0; overflow: hidden"><a href="/">Collapsed</a></div>
            <p style="visibility: hidden">Invisible <span style="visibility: visible">Shown</span></p>
            <div style="height: 0; overflow: hidden"><p><b style="position: fixed; top: 50%">Toast</b></div>
            """);

    assertThat(outline).isEqualTo("- text: Shown\n- text: Toast");
  }

  @Test
  void openAndClosedShadowRootsAreEnteredAndSlotsFilled() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <x-card><b slot="label">Slotted</b><i slot="nowhere">Unslotted</i></x-card>
                <script>
                  const outer = document.querySelector('x-card').attachShadow({ mode: 'closed' });
                  outer.innerHTML = `<button onclick="record('clicked', 1)"><slot name="label"></slot></button>
                    <p><slot name="empty">Fallback</slot></p><div></div>`;
                  outer.lastChild.attachShadow({ mode: 'open' }).innerHTML = '<label>Deep <input></label>';
                </script>
                """));

    assertThat(Outlines.withoutRefs(page.latest().snapshot()))
        .isEqualTo("- button \"Slotted\"\n- text: Fallback\n- textbox \"Deep\"");
    page.click(page.ref("button \"Slotted\""));
    assertThat(site.recorded("clicked")).hasSize(1);
  }

  @Test
  void thingsClickableWithoutARoleHaveRefs() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>Pick <span style="cursor: pointer"><b>Pointer</b></span> or <u onclick="">Handler</u></p>
                <div tabindex="0">Focusable</div>
                <div>Listener</div>
                <script>addEventListener('click', (event) => record('clicked', event.target.textContent))</script>
                """));
    var opened = page.latest();

    var names = List.of("Pointer", "Handler", "Focusable", "Listener");
    names.forEach(name -> page.click(opened.ref(name)));

    assertThat(site.recorded("clicked")).isEqualTo(names);
  }

  @Test
  void aPageRewrittenByDocumentWriteIsStillRead() {
    var script = "document.open(); document.write('<h1>Anew</h1><iframe srcdoc=Framed></iframe>')";
    var page = agent.open(site.page("/", "<button onclick=\"" + script + "\">Write</button>"));

    page.click("text=Write");

    assertThat(page.snapshot()).contains("heading \"Anew\"", "Framed");
  }

  @Test
  void aPageWithAStrictContentSecurityPolicyIsStillRead() {
    var policy = "default-src 'none'; require-trusted-types-for 'script'; sandbox";
    var page =
        agent.open(
            site.route(
                "/",
                request ->
                    Response.html("<h1>Locked</h1>").header("Content-Security-Policy", policy)));

    assertThat(page.latest().snapshot()).contains("heading \"Locked\"");
    assertThat(page.call("browser_read").string("markdown")).isEqualTo("# Locked");
  }

  @Test
  void formsWhoseFieldsShadowTheirPropertiesAreSeen() {
    var outline =
        outlineOf(
            """
            <form aria-label="Staff">
              <input name="role" aria-label="Role"> <input name="labels" aria-label="Labels">
              <input name="children" aria-label="Children"> <input name="disabled" aria-label="Disabled">
              <input name="required" aria-label="Required"> <input name="title" aria-label="Title">
            </form>
            """);

    assertThat(outline).startsWith("- form \"Staff\"\n").hasLineCount(7);
  }
}
