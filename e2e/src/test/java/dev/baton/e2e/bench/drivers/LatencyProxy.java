package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A TCP proxy on loopback that delays, throttles and counts the bytes of both directions. Its
 * connections share one link, whose queue has no limit: a sender that is too fast gets a growing
 * delay, and no sign of it from TCP.
 */
public final class LatencyProxy {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int PACKET_BYTES = 1448;

  /** Each direction has half of the round trip, and the whole rate. */
  public record Link(Duration roundTrip, double bitsPerSecond) {
    public static final Link LOCAL = new Link(Duration.ZERO, Double.POSITIVE_INFINITY);
  }

  private final ServerSocket listener = Unchecked.get(() -> new ServerSocket(0, 50, LOOPBACK));
  private final AtomicLong byteCount = new AtomicLong();
  private volatile Link link;

  LatencyProxy(Link link) {
    this.link = link;
  }

  int port() {
    return listener.getLocalPort();
  }

  public void setLink(Link other) {
    link = other;
  }

  /** The bytes of both directions so far. */
  public long bytes() {
    return byteCount.get();
  }

  /** Serves until the JVM ends. */
  void forwardTo(int port) {
    var up = new Direction();
    var down = new Direction();
    inBackground(
        () -> {
          while (true) {
            var near = listener.accept();
            var far = new Socket(LOOPBACK, port);
            inBackground(() -> up.forward(near, far));
            inBackground(() -> down.forward(far, near));
          }
        });
  }

  private static void inBackground(Unchecked.Work work) {
    new Thread(() -> Unchecked.run(work)).start();
  }

  private final class Direction {
    private final ExecutorService queue = Executors.newSingleThreadExecutor();
    private long busyUntil = System.nanoTime();

    void forward(Socket from, Socket to) throws IOException {
      to.setTcpNoDelay(true);
      var buffer = new byte[1 << 16];
      try {
        for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
          byteCount.addAndGet(length);
          var step = Double.isFinite(link.bitsPerSecond()) ? PACKET_BYTES : length;
          for (var start = 0; start < length; start += step) {
            var packet = Arrays.copyOfRange(buffer, start, Math.min(start + step, length));
            enqueue(packet.length, () -> to.getOutputStream().write(packet));
          }
        }
      } catch (IOException closed) {
        // A reset connection is forwarded as a normal close.
      }
      enqueue(0, to::close);
    }

    private synchronized void enqueue(int length, Unchecked.Work delivery) {
      busyUntil =
          Math.max(busyUntil, System.nanoTime()) + Math.round(length * 8e9 / link.bitsPerSecond());
      var due = busyUntil + link.roundTrip().toNanos() / 2;
      var unused =
          queue.submit(
              () -> {
                while (System.nanoTime() < due) {
                  LockSupport.parkNanos(due - System.nanoTime());
                }
                Unchecked.run(delivery);
              });
    }
  }
}
