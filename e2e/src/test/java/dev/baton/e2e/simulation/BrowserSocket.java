package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Json;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.Handshakedata;

/** A WebSocket to {@code /extension}. */
final class BrowserSocket extends SimulatedSocket {
  private final Supplier<Object> greeting;
  private final Consumer<JsonNode> onFrame;

  BrowserSocket(
      EventLoop loop,
      int port,
      Supplier<Object> greeting,
      Consumer<JsonNode> onFrame,
      Runnable onEnd) {
    super(loop, port, "/extension", Map.of("Origin", Chromium.EXTENSION), onEnd);
    this.greeting = greeting;
    this.onFrame = onFrame;
  }

  void send(Object frame) {
    if (isOpen()) {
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
}
