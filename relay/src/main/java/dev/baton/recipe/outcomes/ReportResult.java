package dev.baton.recipe.outcomes;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What came of a report.
 *
 * @param recorded false for any but the first on its envelope
 * @param mended whether the agent's own way round a failure is now the recipe
 */
public record ReportResult(boolean recorded, Verdict seen, boolean mended) {
  static final ReportResult REPEATED = new ReportResult(false, Verdict.UNSEEN, false);

  /** As agents are told, over MCP and plain HTTP alike. */
  public Map<String, Object> fields() {
    var fields = new LinkedHashMap<String, Object>(Map.of("recorded", recorded));
    if (recorded) {
      fields.put(
          "seen",
          switch (seen) {
            case WORKED -> "success";
            case BROKE, DOUBTFUL -> "failure";
            case BLOCKED -> "blocked";
            case UNSEEN -> "nothing";
          });
    }
    if (mended) {
      fields.put("mended", true);
    }
    return fields;
  }
}
