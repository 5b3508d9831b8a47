package dev.baton.tools;

import dev.baton.failure.FailureException;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageView;

/** Builds the commands of {@code browser_type} and {@code browser_press_key}. */
final class KeyboardCommands {
  private static final int MAX_KEY_COUNT = 500;

  private KeyboardCommands() {}

  static PageCommand<PageView> type(ToolCall call) {
    Arguments arguments = call.arguments();
    if (arguments.has("at") && arguments.has("replace")) {
      throw FailureException.invalid("Give either at or replace, not both.");
    }
    if (arguments.string("text").isEmpty() && !arguments.has("replace")) {
      throw FailureException.invalid("text may be empty only with replace, which it then deletes.");
    }
    return new PageCommand.TypeText(
        call.pageId(),
        arguments.string("text"),
        arguments.stringOrNull("ref"),
        arguments.get("at", PageCommand.TextEnd.class).orElse(null),
        arguments.stringOrNull("replace"));
  }

  /** A single press uses the command that every extension knows. */
  static PageCommand<PageView> pressKey(ToolCall call) {
    String key = call.arguments().string("key");
    String ref = call.arguments().stringOrNull("ref");
    int count = call.arguments().number("count").orElse(1.0).intValue();
    if (count > MAX_KEY_COUNT) {
      throw FailureException.invalid("count is at most " + MAX_KEY_COUNT + ".");
    }
    return count == 1
        ? new PageCommand.PressKey(call.pageId(), key, ref)
        : new PageCommand.RepeatKey(call.pageId(), key, ref, count);
  }
}
