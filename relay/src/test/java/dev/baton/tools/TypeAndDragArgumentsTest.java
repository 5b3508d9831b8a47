package dev.baton.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageCommand.Point;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeAndDragArgumentsTest extends TestRelay {
  /** Makes a call that is written as {@code tool name=value …}. */
  private ToolResult call(String written) {
    String[] words = written.split("[ =]", -1);
    Object[] arguments =
        Stream.concat(Stream.of("page_id", agent.open(SITE)), Stream.of(words).skip(1)).toArray();
    return agent.tryCall("browser_" + words[0], arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type text=",
        "type text=a at=middle",
        "type text=a at=end replace=b",
        "press_key key=a count=501",
        "press_key key=a count=-1",
        "drag to=e2",
        "drag ref=e1",
        "drag x=1 to=e2",
        "drag ref=e1 to_x=1",
        "drag x=-1 y=1 to=e2",
        "drag ref=e1 dx=0 dy=0",
        "drag ref=e1 to=e2 dx=5",
        "drag ref=e1 to_x=1 to_y=1 dy=5"
      })
  void anIncompleteOrContradictoryCallIsRefused(String written) {
    assertThat(call(written).error()).isEqualTo("invalid_argument");
  }

  @Test
  void theNewerCommandsAreUsedOnlyWhereTheOlderOnesDoNotSuffice() {
    call("press_key key=a count=1");
    call("press_key key=b count=2");
    call("drag ref=e1 to=e2 x=0 y=0 to_x=0 to_y=0 dx=0 dy=0");
    call("drag ref=e1 to_x=0 to_y=0 dx=-5");

    assertThat(browser.commands(PageCommand.PressKey.class))
        .map(PageCommand.PressKey::key)
        .containsExactly("a");
    assertThat(browser.commands(PageCommand.RepeatKey.class))
        .map(PageCommand.RepeatKey::count)
        .containsExactly(2);
    assertThat(browser.commands(PageCommand.Drag.class)).hasSize(1);
    assertThat(browser.commands(PageCommand.DragPointer.class))
        .singleElement()
        .satisfies(
            drag -> {
              assertThat(drag.by()).isEqualTo(new Point(-5, 0));
              assertThat(drag.toPoint()).isNull();
            });
  }
}
