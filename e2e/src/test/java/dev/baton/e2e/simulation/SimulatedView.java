package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Chromium;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.Handshakedata;
import org.jspecify.annotations.Nullable;

/**
 * A phone that watches a page of a simulated browser, and acknowledges each picture. Unlike the
 * extension, the browser does not slow down when acknowledgements stop, which is the relay's worst
 * case.
 */
public final class SimulatedView {
  private static final int PICTURE_BYTES = 20_000;
  private static final int PICTURE_INTERVAL_MS = 200;
  private static final byte[] SHORT_MESSAGE = new byte[48];

  private final EventLoop loop;
  private final PipeEnd phone;
  private @Nullable PipeEnd extension;
  private long sent;
  private long acknowledged;
  private boolean sending = true;
  private boolean closed;

  /** Opens the pipe. Each view has a client address and a moment for its pictures of its own. */
  public SimulatedView(EventLoop loop, int port, SimulatedBrowser browser) {
    this.loop = loop;
    var number = browser.account.number();
    browser.onDeviceWaiting =
        ticket -> {
          extension =
              new PipeEnd(
                  port,
                  "/extension/device/" + ticket,
                  Map.of("Origin", Chromium.EXTENSION),
                  message -> acknowledged++);
          loop.schedule(number % PICTURE_INTERVAL_MS, this::sendPictures);
        };
    var address = "10.0.%d.%d".formatted(number / 256, number % 256);
    phone =
        new PipeEnd(
            port,
            "/device/socket/b/" + browser.account.browserId(),
            Map.of("Origin", "http://127.0.0.1:" + port, "X-Forwarded-For", address),
            this::acknowledge);
  }

  private void sendPictures() {
    if (sending) {
      loop.schedule(PICTURE_INTERVAL_MS, this::sendPictures);
      if (extension != null && extension.isOpen()) {
        extension.engine.send(new byte[PICTURE_BYTES]);
        sent++;
      }
    }
  }

  private void acknowledge(ByteBuffer picture) {
    if (picture.remaining() != PICTURE_BYTES) {
      throw new AssertionError("A picture arrived with " + picture.remaining() + " bytes");
    }
    phone.engine.send(SHORT_MESSAGE);
  }

  public long acknowledgedPictures() {
    return acknowledged;
  }

  public boolean isCaughtUp() {
    return acknowledged == sent;
  }

  /** While stalled, the phone neither reads nor writes. */
  public void stallPhone(boolean on) {
    phone.tcp.stall(on);
  }

  public void stopSending() {
    sending = false;
  }

  public void close() {
    closed = true;
    phone.tcp.cut();
  }

  private void onEnd() {
    if (!closed) {
      throw new AssertionError("The relay closed a view's pipe");
    }
  }

  private final class PipeEnd extends SimulatedSocket {
    private final Consumer<ByteBuffer> onMessage;

    PipeEnd(int port, String path, Map<String, String> headers, Consumer<ByteBuffer> onMessage) {
      super(loop, port, path, headers, SimulatedView.this::onEnd);
      this.onMessage = onMessage;
    }

    @Override
    public void onWebsocketOpen(WebSocket socket, Handshakedata handshake) {}

    @Override
    public void onWebsocketMessage(WebSocket socket, ByteBuffer bytes) {
      onMessage.accept(bytes);
    }

    @Override
    public void onWebsocketMessage(WebSocket socket, String text) {
      throw new AssertionError("The relay sent text on a pipe");
    }
  }
}
