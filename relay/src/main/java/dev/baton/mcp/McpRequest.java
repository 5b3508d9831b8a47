package dev.baton.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.baton.access.Agent;
import dev.baton.tools.SendTime;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/** One authenticated POST to {@code /mcp}: what its headers say, and where its answer goes. */
record McpRequest(Agent agent, HttpFields headers, ResponseWriter writer) {
  static final String SESSION = "Mcp-Session-Id";

  /**
   * From a client that keeps its own order, such as the stdio bridge: how long it held this call
   * back. The response's head tells it that the call is queued, and that it may send the next.
   */
  private static final String HELD_MS = "Baton-Held-Ms";

  /** From such a client: its name for this call, and for those that it has no answer to yet. */
  private static final String CALL = "Baton-Call";

  private static final String UNANSWERED = "Baton-Unanswered";
  private static final int MAX_CALL_ID = 64;

  private static final String REVISION = "MCP-Protocol-Version";
  private static final String REVISION_KEY = "io.modelcontextprotocol/protocolVersion";
  private static final String ENCODED_START = "=?base64?";
  private static final String ENCODED_END = "?=";

  String revision() {
    return requireNonNullElse(headers.get(REVISION), Revisions.OLDEST);
  }

  boolean isStandalone() {
    return revision().equals(Revisions.STANDALONE);
  }

  /** Empty if the client sent none. It is a label that nothing is stored under or checked by. */
  String session() {
    return requireNonNullElse(headers.get(SESSION), "");
  }

  boolean isOrderedByClient() {
    return headers.contains(HELD_MS);
  }

  SendTime sendTime() {
    Integer heldMs = Ints.tryParse(requireNonNullElse(headers.get(HELD_MS), ""));
    return new SendTime(
        writer.beganAtNanos()
            - TimeUnit.MILLISECONDS.toNanos(heldMs == null ? 0 : Math.max(0, heldMs)),
        Ascii.truncate(requireNonNullElse(headers.get(CALL), ""), MAX_CALL_ID, ""),
        headers.getCSV(UNANSWERED, false));
  }

  boolean acceptsEventStream() {
    return headers.getCSV(HttpHeader.ACCEPT, false).stream()
        .anyMatch(type -> type.startsWith("text/event-stream"));
  }

  /**
   * The header that is missing, doubled or says something else than the body. A proxy may decide by
   * the headers alone, so the body must not get to do more than they say.
   */
  Optional<String> findMismatchedHeader(JsonNode request) {
    JsonNode named = JsonRpc.metaOf(request, REVISION_KEY);
    if (!named.isMissingNode() && !says(REVISION, named.asText())) {
      return Optional.of(REVISION);
    }
    if (!isStandalone()) {
      return Optional.empty();
    }
    String method = JsonRpc.methodOf(request);
    if (!says("Mcp-Method", method)) {
      return Optional.of("Mcp-Method");
    }
    JsonNode tool = request.path("params").path("name");
    boolean namesAnother =
        method.equals("tools/call")
            && tool.isTextual()
            && !says("Mcp-Name", tool.asText())
            && !says("Mcp-Name", encoded(tool.asText()));
    return namesAnother ? Optional.of("Mcp-Name") : Optional.empty();
  }

  private boolean says(String header, String value) {
    return headers.getValuesList(header).equals(List.of(value));
  }

  private static String encoded(String value) {
    return ENCODED_START + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + ENCODED_END;
  }
}
