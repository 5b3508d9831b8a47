package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.baton.e2e.harness.Json;
import java.util.Optional;

/**
 * The result of a simulated agent's call.
 *
 * @param outcome {@link #OK}, {@link #LOST}, or an error code
 * @param fields the reply's {@code structuredContent}
 */
public record CallResult(String outcome, JsonNode fields) {
  public static final String OK = "ok";

  /** The connection ended before the reply. */
  public static final String LOST = "lost";

  static CallResult of(Optional<String> body) {
    if (body.isEmpty()) {
      return new CallResult(LOST, MissingNode.getInstance());
    }
    var response = Json.parse(body.get());
    var fields = response.path("result").path("structuredContent");
    return fields.isMissingNode()
        ? new CallResult("refused", response)
        : new CallResult(fields.path("error").path("code").asText(OK), fields);
  }

  public boolean isOk() {
    return outcome.equals(OK);
  }

  public CallResult succeeded() {
    if (!isOk()) {
      throw new AssertionError("A call failed: " + this);
    }
    return this;
  }

  public String string(String name) {
    return fields.path(name).asText();
  }
}
