package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Unchecked;
import java.net.InetSocketAddress;
import java.util.Map;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.handshake.HandshakeImpl1Client;
import org.jspecify.annotations.Nullable;

/** A WebSocket to the relay: Java-WebSocket's engine, without its two threads a socket. */
abstract class SimulatedSocket extends WebSocketAdapter {
  final TcpConnection tcp;
  final WebSocketImpl engine = new WebSocketImpl(this, new Draft_6455());

  SimulatedSocket(
      EventLoop loop, int port, String path, Map<String, String> headers, Runnable onEnd) {
    tcp = new TcpConnection(loop, port, engine::decode, onEnd);
    var handshake = new HandshakeImpl1Client();
    handshake.setResourceDescriptor(path);
    handshake.put("Host", "127.0.0.1:" + port);
    headers.forEach(handshake::put);
    Unchecked.run(() -> engine.startHandshake(handshake));
  }

  boolean isOpen() {
    return engine.isOpen() && tcp.isOpen();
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
