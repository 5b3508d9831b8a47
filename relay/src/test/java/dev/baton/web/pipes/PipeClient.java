package dev.baton.web.pipes;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Wait;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.extensions.permessage_deflate.PerMessageDeflateExtension;
import org.java_websocket.handshake.ServerHandshake;

/** One end of a pipe. It offers compression, as browsers do. */
final class PipeClient extends WebSocketClient {
  final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();

  /** While this is incomplete, the client stops reading after its next message. */
  volatile CompletableFuture<Boolean> resumed = CompletableFuture.completedFuture(true);

  volatile String extensions;
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
  private final CompletableFuture<String> closed = new CompletableFuture<>();

  PipeClient(RunningRelay relay, String path, Map<String, String> headers) {
    super(
        URI.create(relay.url().replace("http", "ws") + path),
        new Draft_6455(List.of(new PerMessageDeflateExtension())),
        headers);
    setTcpNoDelay(true);
    setDaemon(true);
    setConnectionLostTimeout(0);
    connect();
    Wait.of(opened);
  }

  byte[] next() {
    Wait.until(() -> !received.isEmpty());
    return received.remove();
  }

  /** The close frame's code and reason, or the message of a failed upgrade. */
  String awaitClose() {
    return Wait.of(closed);
  }

  @Override
  public void onOpen(ServerHandshake handshake) {
    extensions = handshake.getFieldValue("Sec-WebSocket-Extensions");
    opened.complete(true);
  }

  @Override
  public void onMessage(ByteBuffer message) {
    var bytes = new byte[message.remaining()];
    message.get(bytes);
    received.add(bytes);
    resumed.join();
  }

  @Override
  public void onMessage(String text) {
    closed.complete("a text message");
  }

  @Override
  public void onClose(int code, String reason, boolean remote) {
    closed.complete((code + " " + reason).strip());
    opened.complete(false);
  }

  @Override
  public void onError(Exception error) {
    opened.complete(false);
  }
}
