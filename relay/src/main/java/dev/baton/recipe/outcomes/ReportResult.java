package dev.baton.recipe.outcomes;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The result of an outcome report.
 *
 * @param recorded false if the envelope already had a report
 * @param repaired whether the agent's workaround for a failure was stored as the recipe's next
 *     version
 */
public record ReportResult(boolean recorded, Verdict seen, boolean repaired) {
  static final ReportResult REPEATED = new ReportResult(false, Verdict.UNSEEN, false);

  /** The reply's fields, for both MCP and plain HTTP. */
  public Map<String, Object> fields() {
    var fields = new LinkedHashMap<String, Object>(Map.of("recorded", recorded));
    if (recorded) {
      fields.put(
          "seen",
          switch (seen) {
            case WORKED -> "success";
            case BROKE, DOUBTFUL, REFUSED -> "failure";
            case BLOCKED -> "blocked";
            case UNSEEN -> "nothing";
          });
    }
    if (repaired) {
      fields.put("mended", true);
    }
    return fields;
  }
}
