package dev.baton.e2e.specs.acting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A wait ends on what the page shows, and tells what that was. */
class WaitSpec extends Spec {
  @Test
  void editableTextCountsOnlyIfRefNamesIt() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div class="cm-editor"><div id=source>echo Built</div></div>
                <p contenteditable>Built by hand</p>
                <input id=field value="Built twice"> <input id=secret type=password value="Built-in-9x">
                <p id=log>Idle</p> <button onclick="log.innerHTML = 'Result: <b>built</b> in 3 s'">Run</button>
                """));

    assertThat(brief(page, "text", "Built").errorMessage()).contains("editable text in [ref=");
    assertThat(brief(page, "ref", "#source", "text", "Built").snapshot()).contains("echo Built");
    assertThat(brief(page, "ref", "#field", "text", "Built").snapshot()).contains("Built twice");
    assertThat(brief(page, "ref", "#secret", "text", "Built").errorMessage())
        .isEqualTo(brief(page, "ref", "#secret", "text", "Wrong").errorMessage());
    page.click("button");
    assertThat(brief(page, "text", "Built").snapshot())
        .containsPattern("Matched: \\w+ \"Result: built in 3 s\" \\[ref=");
  }

  @Test
  void refIsWaitedForAndBoundsTheText() {
    var framed = site.page("/framed", "Inside");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>Ready</p> <div id=box>Busy <iframe src="%s"></iframe></div> <p id=folded hidden>Later</p>
                <button onclick="box.insertAdjacentHTML('afterend', '<h2>Report</h2>')">Add</button>
                """
                    .formatted(framed)));

    assertThat(brief(page, "ref", "#folded").errorMessage()).contains("not visible");
    assertThat(brief(page, "ref", "#box", "text", "Ready").errorCode()).isEqualTo("timeout");
    brief(page, "ref", "#box", "text", "Inside", "text_gone", "Ready").succeeded();
    var heading = page.begin("browser_wait_for", "ref", "h2");
    page.click("button");
    assertThat(heading.join().snapshot()).contains("Matched: heading \"Report\"");
  }

  private static Reply brief(AgentPage page, Object... conditions) {
    var arguments = Stream.concat(Stream.of("timeout_s", 1), Stream.of(conditions));
    return page.attempt("browser_wait_for", arguments.toArray());
  }
}
