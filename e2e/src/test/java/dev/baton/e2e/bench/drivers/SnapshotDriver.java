package dev.baton.e2e.bench.drivers;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The base class of drivers that record a tool's replies, and find controls in its snapshots. */
abstract class SnapshotDriver implements Driver {
  private final Pattern ref;
  private final List<ToolReply> replies = new ArrayList<>();
  private String latestText = "";

  /** The first group of {@code ref} finds an element's handle in its line of a snapshot. */
  SnapshotDriver(String ref) {
    this.ref = Pattern.compile(ref);
  }

  ToolReply recordReply(ToolReply reply) {
    replies.add(reply);
    latestText = reply.text();
    return reply;
  }

  /**
   * Runs the fallback calls in order until the latest reply contains the text. Throws if it never
   * does.
   */
  void expectText(String expected, Runnable... fallbacks) {
    for (var fallback : fallbacks) {
      if (!latestText.contains(expected)) {
        fallback.run();
      }
    }
    if (!latestText.contains(expected)) {
      throw new IllegalStateException("Expected " + expected + " in " + latestText);
    }
  }

  /** The handle that the latest reply gave a control. */
  String refOf(Control control) {
    var node = control.role() + " \"" + control.name();
    return latestText
        .lines()
        .filter(line -> line.contains(node))
        .flatMap(line -> ref.matcher(line).results())
        .map(match -> match.group(1))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Expected " + node + " in " + latestText));
  }

  @Override
  public List<ToolReply> takeReplies() {
    var taken = List.copyOf(replies);
    replies.clear();
    return taken;
  }
}
