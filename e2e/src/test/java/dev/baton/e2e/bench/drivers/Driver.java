package dev.baton.e2e.bench.drivers;

import java.util.List;

/**
 * Drives a browser with one of the compared tools, as an agent would that wastes no call and takes
 * no time to think. Each step returns once a reply contains {@code expected}, and throws otherwise.
 */
public interface Driver extends AutoCloseable {
  /**
   * An element: its role and name in a snapshot, and a CSS selector for drivers that have no
   * snapshots.
   */
  record Control(String role, String name, String selector) {}

  /** A checkbox or a radio button takes "true", and a select an option's label. */
  record Field(Control control, String value) {}

  /** A form, and a text of the page that follows it. */
  record Form(List<Field> fields, Control button, String expected) {}

  /** Navigates the driver's one tab. */
  void visit(String url, String expected);

  /** Fills a form, and sends it as {@code button} does. */
  void submit(List<Field> fields, Control button, String expected);

  /** As {@link #submit}, with a call for each field and one for the button. */
  default void submitStepByStep(List<Field> fields, Control button, String expected) {
    submit(fields, button, expected);
  }

  void click(Control control, String expected);

  /** Takes a snapshot of the whole page. */
  void snapshot(String expected);

  /** Returns and clears the replies recorded so far, one for each call. */
  List<ToolReply> takeReplies();

  @Override
  void close();
}
