package dev.baton.e2e.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keep-alive HTTP/1.1 connections to ports on loopback, as many as there are requests at a time.
 */
public final class HttpConnectionPool {
  /**
   * How long an idle connection is reused. The server closes it after 30 s, and a request must not
   * race with that.
   */
  private static final long IDLE_TTL_MS = 10_000;

  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");
  private static final Pattern CLOSE = Pattern.compile("(?i)connection: close");

  private final EventLoop loop;
  private final Map<Integer, Deque<Connection>> idleByPort = new HashMap<>();

  public HttpConnectionPool(EventLoop loop) {
    this.loop = loop;
  }

  /** Posts to {@code /mcp}. Returns an action that aborts the request. */
  Runnable post(int port, String token, String json, Consumer<CallResult> onResult) {
    var idle = idleByPort.computeIfAbsent(port, unused -> new ArrayDeque<>());
    while (!idle.isEmpty() && !idle.element().isUsable()) {
      idle.pop().tcp.cut();
    }
    var connection = idle.isEmpty() ? new Connection(port, idle) : idle.pop();
    var request =
        "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:"
            + port
            + "\r\nAuthorization: Bearer "
            + token
            + "\r\nAccept: application/json, text/event-stream\r\nContent-Type: application/json"
            + "\r\nMCP-Protocol-Version: 2025-11-25\r\nContent-Length: "
            + json.length()
            + "\r\n\r\n"
            + json;
    connection.onResult = onResult;
    connection.tcp.write(ByteBuffer.wrap(request.getBytes(ISO_8859_1)));
    return () -> {
      if (onResult.equals(connection.onResult)) {
        connection.tcp.cut();
      }
    };
  }

  private final class Connection {
    final TcpConnection tcp;
    final Deque<Connection> idle;
    final StringBuilder received = new StringBuilder();
    @Nullable Consumer<CallResult> onResult;
    long usedAt;

    Connection(int port, Deque<Connection> idle) {
      this.idle = idle;
      tcp = new TcpConnection(loop, port, this::read, () -> finish(CallResult.CONNECTION_LOST));
    }

    boolean isUsable() {
      return tcp.isOpen() && EventLoop.now() - usedAt < IDLE_TTL_MS;
    }

    void read(ByteBuffer bytes) {
      received.append(ISO_8859_1.decode(bytes).toString());
      var start = received.indexOf("\r\n\r\n") + 4;
      if (start < 4) {
        return;
      }
      var length = LENGTH.matcher(received).region(0, start);
      if (!length.find()) {
        throw new AssertionError("A response without a length: " + received);
      }
      if (received.length() - start >= Integer.parseInt(length.group(1))) {
        var body = received.substring(start);
        var status = Integer.parseInt(received, "HTTP/1.1 ".length(), "HTTP/1.1 200".length(), 10);
        if (CLOSE.matcher(received).region(0, start).find()) {
          tcp.cut();
        } else {
          idle.push(this);
        }
        received.setLength(0);
        usedAt = EventLoop.now();
        finish(CallResult.of(status, body));
      }
    }

    void finish(CallResult result) {
      var waiting = onResult;
      onResult = null;
      if (waiting != null) {
        waiting.accept(result);
      }
    }
  }
}
