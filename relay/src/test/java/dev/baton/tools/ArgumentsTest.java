package dev.baton.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArgumentsTest extends TestRelay {
  @Test
  void aliasesAndUnambiguousValuesOfAnotherTypeAreAccepted() {
    var page = new PageId(agent.open(SITE));

    agent.call(
        "browser_click",
        "page_id",
        page,
        "target",
        "e1",
        "count",
        "2",
        "button",
        "Right",
        "modifiers",
        "Shift",
        "x",
        null,
        "in_workspace",
        1);
    agent.call(
        "browser_fill_form",
        "page_id",
        page,
        "submit",
        "true",
        "fields",
        List.of(
            Map.of("ref", "e1", "value", 42),
            Map.of("target", "e2", "value", true),
            Map.of("ref", "e3", "value", ""),
            Map.of("ref", "e4", "values", List.of(1.5, "b"))));

    assertThat(browser.commands(PageCommand.Click.class))
        .containsExactly(
            new PageCommand.Click(
                page,
                "e1",
                null,
                PageCommand.Button.RIGHT,
                2,
                List.of(PageCommand.Modifier.SHIFT)));
    PageCommand.Fill fill = browser.commands(PageCommand.Fill.class).get(0);
    assertThat(fill.submit()).isTrue();
    assertThat(fill.fields())
        .extracting(PageCommand.Field::values)
        .containsExactly(List.of("42"), List.of("true"), List.of(""), List.of("1.5", "b"));
  }

  @Test
  void aBadArgumentIsNamedAndNothingIsSent() {
    String page = agent.open(SITE);
    List<List<Object>> cases =
        List.of(
            List.of("either ref, or both x and y", "click", "x", 1),
            List.of("one of left, right, middle", "click", "ref", "e1", "button", "hunter2"),
            List.of("count is 1, 2 or 3", "click", "ref", "e1", "count", 9),
            List.of("Give ref once", "hover", "ref", "e1", "target", "e2"),
            List.of("ref is required", "fill", "value", "hunter2"),
            List.of("either value or values", "fill", "ref", "e1"),
            List.of("value must be a string", "fill", "ref", "e1", "value", Map.of("a", "hunter2")),
            List.of("at least one", "fill_form", "fields", List.of()),
            List.of("fields must be a list", "fill_form", "fields", List.of("hunter2")),
            List.of("either url or action", "navigate", "url", ""),
            List.of("Say what to wait for", "wait_for"),
            List.of("timeout_s must be a number", "wait_for", "text", "a", "timeout_s", -1),
            List.of("not base64", "upload", "ref", "e1", "name", "a", "content_base64", "hunter2!"),
            List.of("either download_id or url", "download"));

    for (List<Object> each : cases) {
      ToolResult answer =
          agent.tryCall(
              "browser_" + each.get(1),
              Stream.concat(Stream.of("page_id", page), each.stream().skip(2)).toArray());
      assertThat(answer.error()).isEqualTo("invalid_argument");
      assertThat(answer.get("error/message"))
          .contains((String) each.get(0))
          .doesNotContain("hunter2");
    }
    assertThat(
            agent
                .tryCall(
                    "browser_fill_form",
                    "page_id",
                    page,
                    "fields",
                    Collections.nCopies(101, Map.of("ref", "e1", "value", "a")))
                .error())
        .isEqualTo("too_large");
    assertThat(browser.commands(PageCommand.class)).isEmpty();
  }
}
