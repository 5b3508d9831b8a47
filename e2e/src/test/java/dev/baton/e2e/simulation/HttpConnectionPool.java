package dev.baton.e2e.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keep-alive HTTP/1.1 connections to one port, as many as there are requests at a time. */
public final class HttpConnectionPool {
  /**
   * How long an idle connection is reused. The server closes it after 30 s, and a request must not
   * race with that.
   */
  private static final long IDLE_TTL_MS = 10_000;

  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

  private final EventLoop loop;
  private final int port;
  private final Deque<Connection> idle = new ArrayDeque<>();

  public HttpConnectionPool(EventLoop loop, int port) {
    this.loop = loop;
    this.port = port;
  }

  /**
   * Posts to {@code /mcp}. {@code onBody} gets an empty value if the connection ends first. Returns
   * an action that aborts the request.
   */
  Runnable post(String token, String json, Consumer<Optional<String>> onBody) {
    while (!idle.isEmpty() && !idle.element().isUsable()) {
      idle.pop().tcp.cut();
    }
    var connection = idle.isEmpty() ? new Connection() : idle.pop();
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
    connection.onBody = onBody;
    connection.tcp.write(ByteBuffer.wrap(request.getBytes(ISO_8859_1)));
    return () -> {
      if (onBody.equals(connection.onBody)) {
        connection.tcp.cut();
      }
    };
  }

  private final class Connection {
    final TcpConnection tcp =
        new TcpConnection(loop, port, this::read, () -> finish(Optional.empty()));
    final StringBuilder received = new StringBuilder();
    @Nullable Consumer<Optional<String>> onBody;
    long usedAt;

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
        received.setLength(0);
        usedAt = EventLoop.now();
        idle.push(this);
        finish(Optional.of(body));
      }
    }

    void finish(Optional<String> body) {
      var waiting = onBody;
      onBody = null;
      if (waiting != null) {
        waiting.accept(body);
      }
    }
  }
}
