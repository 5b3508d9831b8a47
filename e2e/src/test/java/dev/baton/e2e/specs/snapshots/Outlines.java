package dev.baton.e2e.specs.snapshots;

import dev.baton.e2e.harness.AgentPage;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads outlines as the specs need them. */
final class Outlines {
  private static final Pattern REF = Pattern.compile(" ?\\[ref=(\\w+)]");

  private Outlines() {}

  static String withoutRefs(String outline) {
    return REF.matcher(outline).replaceAll("");
  }

  static List<String> refsIn(String outline) {
    return REF.matcher(outline).results().map(match -> match.group(1)).toList();
  }

  /** One field of a reply and of each reply that its cursors lead to. */
  static List<String> follow(AgentPage page, String tool, String field) {
    var reply = page.call(tool);
    var parts = new ArrayList<>(List.of(reply.string(field)));
    while (reply.has("next_cursor")) {
      reply = page.call(tool, "cursor", reply.string("next_cursor"));
      parts.add(reply.string(field));
    }
    return parts;
  }
}
