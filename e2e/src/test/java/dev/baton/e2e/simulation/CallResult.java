package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.baton.e2e.harness.Json;

/**
 * The result of a simulated agent's call.
 *
 * @param outcome {@link #OK}, {@link #LOST}, {@link #NO_DATABASE}, or an error code
 * @param fields the reply's {@code structuredContent}
 */
public record CallResult(String outcome, JsonNode fields) {
  public static final String OK = "ok";

  /** The connection ended before the reply, or the proxy's connection to the relay did. */
  public static final String LOST = "lost";

  /** The relay said that it cannot reach its database. */
  public static final String NO_DATABASE = "no_database";

  static final CallResult CONNECTION_LOST = new CallResult(LOST, MissingNode.getInstance());

  static CallResult of(int status, String body) {
    if (status == 502) {
      return CONNECTION_LOST;
    }
    var response = body.startsWith("{") ? Json.parse(body) : Json.of(status + " " + body);
    if ((status >= 500 || body.contains("internal_error"))
        && body.contains("cannot reach its database")) {
      return new CallResult(NO_DATABASE, response);
    }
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
