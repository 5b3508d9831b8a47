package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A ref stands for what the agent was shown, and not for whatever its element has become. */
class RefMeaningSpec extends Spec {
  /** Draws the guests into the boxes that are there, as a list keyed by position does. */
  private static final String GUESTS =
      """
      <section id="list"></section>
      <script>
        guests = ['Ada', 'Bo', 'Cy'];
        function draw() {
          while (list.children.length > guests.length) list.lastChild.remove();
          guests.forEach((name, i) => {
            if (!list.children[i])
              list.insertAdjacentHTML('beforeend', '<div><b></b> <input aria-label="Seat"> <button>Remove</button></div>');
            const row = list.children[i];
            row.firstChild.textContent = name;
            row.lastChild.onclick = () => { record('removed', name); guests.splice(i, 1); draw(); };
          });
        }
        draw();
      </script>
      """;

  private void changeUnseen(String script) {
    chromium.devTools().evaluate(chromium.tabsAt(site.origin()).get(0), script + "; 0");
  }

  private static List<String> refsOf(Reply reply, String node) {
    return reply
        .snapshot()
        .lines()
        .filter(line -> line.contains(node))
        .flatMap(line -> Outlines.refsIn(line).stream())
        .toList();
  }

  private static String staleMessage(AgentPage page, String ref) {
    var refusal = page.attempt("browser_click", "ref", ref);
    assertThat(refusal.errorCode()).isEqualTo("stale_ref");
    return refusal.errorMessage();
  }

  @Test
  void noInputReachesARowThatNowShowsAnotherRecord() {
    var page = agent.open(site.page("/", GUESTS));
    var remove = page.ref("Remove");
    var seat = page.ref("Seat");

    changeUnseen("guests.unshift('Zed'); draw()");

    var message = staleMessage(page, remove);
    assertThat(message).contains("was \"Ada\" and is \"Zed\"");
    assertThat(
            List.of(
                page.attempt("browser_fill", "ref", seat, "value", "4"),
                page.attempt("browser_press_key", "ref", remove, "key", "Enter"),
                page.attempt("browser_drag", "ref", remove, "to", seat)))
        .allMatch(reply -> reply.errorCode().equals("stale_ref"));
    assertThat(site.recorded("removed")).isEmpty();
    page.click(Outlines.refsIn(message).get(0));
    assertThat(site.recorded("removed")).containsExactly("Zed");
  }

  @Test
  void theRefsOfOneSnapshotDoNotFollowTheRowsThatMoveUp() {
    var page = agent.open(site.page("/", GUESTS));
    var first = refsOf(page.latest(), "Remove");

    var second = refsOf(page.click(first.get(0)), "Remove");
    staleMessage(page, first.get(0));
    staleMessage(page, first.get(1));
    page.click(second.get(0));
    staleMessage(page, second.get(0));

    assertThat(site.recorded("removed")).containsExactly("Ada", "Bo");
  }

  @Test
  void anotherLabelTargetOrHeadingIsRefused() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <button id="act" onclick="record('did', 1)">Save draft</button>
                <a id="link" href="/one">Open</a>
                <aside><h1>Shop</h1><h2 id="about">Order 17</h2><button onclick="record('did', 2)">Refund</button></aside>
                <div style="display: grid"><b id="cell">Ash</b><button>Fell</button><b>Elm</b><button>Fell</button></div>
                """));
    var opened = page.latest();

    changeUnseen("act.textContent = 'Publish'; link.href = '/two'; about.textContent = 'Order 18'");

    assertThat(staleMessage(page, opened.ref("Save draft"))).contains("Save draft", "Publish");
    assertThat(staleMessage(page, opened.ref("Open"))).contains("/one", "/two");
    assertThat(staleMessage(page, opened.ref("Refund"))).contains("Order 17", "Order 18");
    changeUnseen("cell.textContent = 'Oak'");
    assertThat(staleMessage(page, opened.ref("Fell"))).contains("Ash", "Oak");
    assertThat(site.recorded("did")).isEmpty();
  }

  @Test
  void theRefusalQuotesNoSecretHoweverItIsSpread() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <input type="password" id="word">
                <ul><li><span id="key"><b>plum</b><b>-8412</b></span> <button>Revoke</button><li>Other key</ul>
                """));
    var revoke = page.ref("Revoke");
    changeUnseen("word.value = 'plum-8412'; key.textContent = 'Third key'");

    assertThat(staleMessage(page, revoke)).contains("Third key").doesNotContain("plum", "8412");
  }

  @Test
  void countersClocksAndAToggledLabelLeaveRefsUsable() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <ul>
                  <li>Morning show <time id="clock">10:00:01</time> <i id="state">live</i>
                    <button id="likes" onclick="record('did', 'like')">Like 7</button>
                    <button onclick="record('did', textContent); textContent = textContent == 'Mute' ? 'Unmute' : 'Mute'">Mute</button>
                  <li>Evening show <time>18:00:00</time> <i>planned</i>
                </ul>
                """));
    var opened = page.latest();

    changeUnseen(
        "clock.textContent = '10:00:02'; likes.textContent = 'Like 8'; state.textContent = 'over'");
    List.of("Like", "Mute", "Mute", "Like").forEach(name -> page.click(opened.ref(name)));

    assertThat(site.recorded("did")).containsExactly("like", "Mute", "Unmute", "like");
    changeUnseen("likes.nextElementSibling.textContent = 'Unmute'");
    assertThat(page.click(opened.ref("Mute")).snapshot()).contains("label had changed");
  }
}
