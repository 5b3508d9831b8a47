package dev.baton.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.baton.access.Agent;
import dev.baton.tools.CallNumber;
import dev.baton.tools.SendTime;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.jspecify.annotations.Nullable;

/** One authenticated POST to {@code /mcp}: its agent, its headers and its response writer. */
record McpRequest(Agent agent, HttpFields headers, ResponseWriter writer) {
  static final String SESSION = "Mcp-Session-Id";

  /**
   * Sent by a client that orders its own calls, such as the stdio bridge: how long it delayed this
   * call. The client sends its next call when the response headers show that this one is queued.
   */
  private static final String HELD_MS = "Baton-Held-Ms";

  /** Sent by the same clients: this call's id, and the ids of calls that have no response yet. */
  private static final String CALL = "Baton-Call";

  private static final String UNANSWERED = "Baton-Unanswered";
  private static final Pattern NUMBERED = Pattern.compile("(|.*\\D)(\\d{1,9})");
  private static final int MAX_CALL_ID_LENGTH = 64;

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

  /**
   * The session id, or empty. It only tells clients apart; no state or permission depends on it.
   */
  String session() {
    return requireNonNullElse(headers.get(SESSION), "");
  }

  boolean isOrderedByClient() {
    return headers.contains(HELD_MS);
  }

  /** Null unless the request's id ends in a number. */
  @Nullable CallNumber numberOf(JsonNode request) {
    Matcher id = NUMBERED.matcher(request.path("id").asText());
    return id.matches()
        ? new CallNumber(
            (session() + id.group(1)).hashCode(),
            Integer.parseInt(id.group(2)),
            !isOrderedByClient() && request.at("/params/arguments").has("page_id"),
            false)
        : null;
  }

  SendTime sendTime() {
    Integer heldMs = Ints.tryParse(requireNonNullElse(headers.get(HELD_MS), ""));
    return new SendTime(
        writer.beganAtNanos()
            - TimeUnit.MILLISECONDS.toNanos(heldMs == null ? 0 : Math.max(0, heldMs)),
        Ascii.truncate(requireNonNullElse(headers.get(CALL), ""), MAX_CALL_ID_LENGTH, ""),
        headers.getCSV(UNANSWERED, false));
  }

  boolean acceptsEventStream() {
    return headers.getCSV(HttpHeader.ACCEPT, false).stream()
        .anyMatch(type -> type.startsWith("text/event-stream"));
  }

  /**
   * The name of a header that is missing, repeated or disagrees with the body. A proxy may
   * authorize by headers alone, so the body must match them.
   */
  Optional<String> findMismatchedHeader(JsonNode request) {
    JsonNode named = JsonRpc.metaOf(request, REVISION_KEY);
    if (!named.isMissingNode() && !headerEquals(REVISION, named.asText())) {
      return Optional.of(REVISION);
    }
    if (!isStandalone()) {
      return Optional.empty();
    }
    String method = JsonRpc.methodOf(request);
    if (!headerEquals("Mcp-Method", method)) {
      return Optional.of("Mcp-Method");
    }
    JsonNode tool = request.path("params").path("name");
    boolean toolMismatch =
        method.equals("tools/call")
            && tool.isTextual()
            && !headerEquals("Mcp-Name", tool.asText())
            && !headerEquals("Mcp-Name", encoded(tool.asText()));
    return toolMismatch ? Optional.of("Mcp-Name") : Optional.empty();
  }

  private boolean headerEquals(String header, String value) {
    return headers.getValuesList(header).equals(List.of(value));
  }

  private static String encoded(String value) {
    return ENCODED_START + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + ENCODED_END;
  }
}
