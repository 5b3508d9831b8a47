package dev.baton.cluster;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.baton.protocol.Failure;
import dev.baton.protocol.Protocol;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/**
 * One WebSocket message between two relays.
 *
 * @param id the request that it belongs to
 * @param wantsQueued whether a request's sender waits for {@link Kind#QUEUED}
 * @param confirms whether it follows the answer with {@link Kind#DELIVERED} or {@link Kind#CANCEL}
 */
record PeerFrame(
    Kind kind, long id, String topic, JsonNode body, boolean wantsQueued, boolean confirms) {
  enum Kind {
    REQUEST,
    CANCEL,
    DELIVERED,
    QUEUED,
    ANSWER,
    /** The body is a {@link Failure}. */
    FAILED,
    NOT_RUN
  }

  /** Room for a browser's largest frame, with its text escaped once more. */
  static final int MAX_BYTES = 2 * Protocol.MAX_FRAME_BYTES;

  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(MAX_BYTES).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  static PeerFrame of(Kind kind, long id, Object body) {
    return new PeerFrame(kind, id, "", JSON.valueToTree(body), false, false);
  }

  static PeerFrame of(Kind kind, long id) {
    return of(kind, id, "");
  }

  static PeerFrame parse(String text) {
    try {
      return JSON.readValue(text, PeerFrame.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T> T bodyAs(Class<T> type) {
    return JSON.convertValue(body, type);
  }

  void sendOn(Session session) {
    try {
      session.sendText(JSON.writeValueAsString(this), Callback.NOOP);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void configure(Session session) {
    session.setMaxTextMessageSize(MAX_BYTES);
    // The sender pings, so only a link that it has given up is idle.
    session.setIdleTimeout(Duration.ofMinutes(2));
  }
}
