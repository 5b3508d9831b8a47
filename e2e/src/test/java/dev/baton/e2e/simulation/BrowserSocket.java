package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Unchecked;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.handshake.HandshakeImpl1Client;
import org.java_websocket.handshake.Handshakedata;
import org.jspecify.annotations.Nullable;

/** A WebSocket to {@code /extension}: Java-WebSocket's engine, without its two threads a socket. */
final class BrowserSocket extends WebSocketAdapter {
  final TcpConnection tcp;
  private final WebSocketImpl engine = new WebSocketImpl(this, new Draft_6455());
  private final Supplier<Object> greeting;
  private final Consumer<JsonNode> onFrame;

  BrowserSocket(
      EventLoop loop,
      int port,
      Supplier<Object> greeting,
      Consumer<JsonNode> onFrame,
      Runnable onEnd) {
    this.greeting = greeting;
    this.onFrame = onFrame;
    tcp = new TcpConnection(loop, port, engine::decode, onEnd);
    var handshake = new HandshakeImpl1Client();
    handshake.setResourceDescriptor("/extension");
    handshake.put("Host", "127.0.0.1:" + port);
    handshake.put("Origin", Chromium.EXTENSION);
    Unchecked.run(() -> engine.startHandshake(handshake));
  }

  void send(Object frame) {
    if (engine.isOpen() && tcp.isOpen()) {
      engine.send(Json.text(frame));
    }
  }

  @Override
  public void onWebsocketOpen(WebSocket socket, Handshakedata handshake) {
    send(greeting.get());
  }

  @Override
  public void onWebsocketMessage(WebSocket socket, String text) {
    if (tcp.isOpen()) {
      onFrame.accept(Json.parse(text));
    }
  }

  @Override
  public void onWebsocketMessage(WebSocket socket, ByteBuffer bytes) {
    throw new AssertionError("The relay sent a binary frame");
  }

  @Override
  public void onWriteDemand(WebSocket socket) {
    while (!engine.outQueue.isEmpty()) {
      tcp.write(engine.outQueue.remove());
    }
  }

  @Override
  public void onWebsocketClosing(WebSocket socket, int code, String reason, boolean remote) {
    tcp.cut();
  }

  @Override
  public void onWebsocketClose(WebSocket socket, int code, String reason, boolean remote) {
    tcp.cut();
  }

  @Override
  public void onWebsocketCloseInitiated(WebSocket socket, int code, String reason) {}

  /** The engine reports here what a listener threw, and would carry on. */
  @Override
  public void onWebsocketError(WebSocket socket, Exception error) {
    throw new AssertionError(error);
  }

  @Override
  public @Nullable InetSocketAddress getLocalSocketAddress(WebSocket socket) {
    return null;
  }

  @Override
  public @Nullable InetSocketAddress getRemoteSocketAddress(WebSocket socket) {
    return null;
  }
}
