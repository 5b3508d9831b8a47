package dev.baton.e2e.bench.drivers;

import java.util.List;

/**
 * One way to work in a browser, used by an agent that wastes no call and takes no time to think.
 * Each step returns once the agent has read {@code expected} in a reply, and fails if it cannot.
 */
public interface Driver extends AutoCloseable {
  /** An element, by its role and name in a snapshot, and by a selector for whoever has none. */
  record Control(String role, String name, String selector) {}

  /** A checkbox or a radio button takes "true", and a select an option's label. */
  record Field(Control control, String value) {}

  /** Takes the one tab that it works in to an address. */
  void visit(String url, String expected);

  /** Fills a form, and sends it as {@code button} does. */
  void submit(List<Field> fields, Control button, String expected);

  void click(Control control, String expected);

  /** Looks at the whole page. */
  void snapshot(String expected);

  /** What it has been told since this was last asked: one text for each call. */
  List<ToolReply> takeReplies();

  @Override
  void close();
}
