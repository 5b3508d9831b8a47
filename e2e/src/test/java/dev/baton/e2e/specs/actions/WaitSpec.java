package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code browser_wait_for} ends on what the page shows, and reports what matched. */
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

    assertThat(waitOneSecond(page, "text", "Built").errorMessage())
        .contains("editable text in [ref=");
    assertThat(waitOneSecond(page, "ref", "#source", "text", "Built").snapshot())
        .contains("echo Built");
    assertThat(waitOneSecond(page, "ref", "#field", "text", "Built").snapshot())
        .contains("Built twice");
    assertThat(waitOneSecond(page, "ref", "#secret", "text", "Built").errorMessage())
        .isEqualTo(waitOneSecond(page, "ref", "#secret", "text", "Wrong").errorMessage());
    page.click("button");
    assertThat(waitOneSecond(page, "text", "Built").snapshot())
        .containsPattern("Matched: \\w+ \"Result: built in 3 s\" \\[ref=");
  }

  @Test
  void aRefIsWaitedForAndLimitsWhereTextIsSearched() {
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

    assertThat(waitOneSecond(page, "ref", "#folded").errorMessage()).contains("not visible");
    assertThat(waitOneSecond(page, "ref", "#box", "text", "Ready").errorCode())
        .isEqualTo("timeout");
    waitOneSecond(page, "ref", "#box", "text", "Inside", "text_gone", "Ready").succeeded();
    var heading = page.begin("browser_wait_for", "ref", "h2");
    page.click("button");
    assertThat(heading.join().snapshot()).contains("Matched: heading \"Report\"");
  }

  private static Reply waitOneSecond(AgentPage page, Object... conditions) {
    var arguments = Stream.concat(Stream.of("timeout_s", 1), Stream.of(conditions));
    return page.attempt("browser_wait_for", arguments.toArray());
  }
}
