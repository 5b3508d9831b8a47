package dev.baton.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * A connector that can stop listening while its connections go on. Closing a listening socket
 * resets the connections that wait in its queue, so those are accepted first.
 */
final class ClosableConnector extends ServerConnector {
  private static final int CLOSE_TIMEOUT_MS = 1000;

  private final ServerSocketChannel socket;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private volatile boolean closing;

  ClosableConnector(Server server, HttpConfiguration http, ServerSocketChannel socket) {
    super(server, 1, -1, new HttpConnectionFactory(http));
    this.socket = socket;
  }

  @Override
  public void accept(int acceptor) throws IOException {
    if (!closing) {
      super.accept(acceptor);
      return;
    }
    setAccepting(false);
    var queued = new ArrayList<SocketChannel>();
    try (socket) {
      socket.configureBlocking(false);
      for (SocketChannel next = socket.accept(); next != null; next = socket.accept()) {
        queued.add(next);
      }
    }
    for (SocketChannel channel : queued) {
      channel.configureBlocking(false);
      getSelectorManager().accept(channel);
    }
    closed.complete(true);
  }

  /** A load balancer's next attempt to connect is refused, and so goes to another relay. */
  void stopListening() {
    closing = true;
    InetAddress bound = socket.socket().getInetAddress();
    // The acceptor's thread is blocked until the next connection.
    try (var wakeUp = new Socket()) {
      wakeUp.connect(
          new InetSocketAddress(
              bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, getLocalPort()),
          CLOSE_TIMEOUT_MS);
    } catch (IOException closedAlready) {
      // Another connection has woken it.
    }
    closed.completeOnTimeout(false, CLOSE_TIMEOUT_MS, TimeUnit.MILLISECONDS).join();
  }
}
