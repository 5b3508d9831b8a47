package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** A connection to a port on loopback, which can be cut or stalled as a network would. */
final class TcpConnection {
  private final EventLoop loop;
  private final Consumer<ByteBuffer> onBytes;
  private final Runnable onEnd;
  private final SocketChannel channel = Unchecked.get(SocketChannel::open);
  private final Deque<ByteBuffer> unsent = new ArrayDeque<>();
  private boolean stalled;
  private boolean ended;

  /**
   * Connects. {@code onEnd} runs once, from the event loop, and never inside a call to this
   * connection.
   */
  TcpConnection(EventLoop loop, int port, Consumer<ByteBuffer> onBytes, Runnable onEnd) {
    this.loop = loop;
    this.onBytes = onBytes;
    this.onEnd = onEnd;
    try {
      channel.configureBlocking(false);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      // Closing with a reset avoids TIME_WAIT, in which a long run would use up all ports.
      channel.setOption(StandardSocketOptions.SO_LINGER, 0);
      channel.register(loop.selector, 0, this);
      channel.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      updateInterestOps();
    } catch (IOException e) {
      cut();
    }
  }

  void write(ByteBuffer bytes) {
    unsent.add(bytes);
    try {
      flush();
    } catch (IOException e) {
      // The connection stays open, to read what the other end sent before it closed.
      unsent.clear();
    }
    updateInterestOps();
  }

  /** While stalled it neither reads nor writes, and does not notice the other end closing. */
  void stall(boolean on) {
    stalled = on;
    updateInterestOps();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  void cut() {
    if (!ended) {
      ended = true;
      try (channel) {
        // The socket really closes only at the next select, so shut down the output to tell the
        // other end now.
        if (channel.isConnected()) {
          channel.shutdownOutput();
        }
      } catch (IOException alreadyReset) {
        // It is closed all the same.
      }
      loop.schedule(0, onEnd);
    }
  }

  void onReady() {
    try {
      if (stalled || !channel.isOpen() || !channel.finishConnect()) {
        return;
      }
      if (channel.getLocalAddress().equals(channel.getRemoteAddress())) {
        // With no listener on the port, the system can give that port to this socket, which then
        // connects to itself.
        cut();
        return;
      }
      var read = channel.read(loop.readBuffer.clear());
      if (read < 0) {
        cut();
        return;
      }
      if (read > 0) {
        onBytes.accept(loop.readBuffer.flip());
      }
      flush();
      updateInterestOps();
    } catch (IOException e) {
      cut();
    }
  }

  private void flush() throws IOException {
    while (!stalled && channel.isConnected() && !unsent.isEmpty()) {
      channel.write(unsent.element());
      if (unsent.element().hasRemaining()) {
        return;
      }
      unsent.remove();
    }
  }

  private void updateInterestOps() {
    if (channel.isOpen()) {
      var wanted =
          channel.isConnected()
              ? SelectionKey.OP_READ | (unsent.isEmpty() ? 0 : SelectionKey.OP_WRITE)
              : SelectionKey.OP_CONNECT;
      channel.keyFor(loop.selector).interestOps(stalled ? 0 : wanted);
    }
  }
}
