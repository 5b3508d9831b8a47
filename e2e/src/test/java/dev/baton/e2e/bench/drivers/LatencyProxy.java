package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A TCP proxy on loopback that adds the same delay in both directions. */
final class LatencyProxy {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = Unchecked.get(() -> new ServerSocket(0, 50, LOOPBACK));
  private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
  private final Duration oneWayDelay;

  LatencyProxy(Duration oneWayDelay) {
    this.oneWayDelay = oneWayDelay;
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Serves until the JVM ends. */
  void forwardTo(int port) {
    inBackground(
        () -> {
          while (true) {
            var near = listener.accept();
            var far = new Socket(LOOPBACK, port);
            inBackground(() -> forward(near, far));
            inBackground(() -> forward(far, near));
          }
        });
  }

  private void forward(Socket from, Socket to) throws IOException {
    to.setTcpNoDelay(true);
    var buffer = new byte[1 << 16];
    try {
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        var bytes = Arrays.copyOf(buffer, length);
        runDelayed(() -> to.getOutputStream().write(bytes));
      }
    } catch (IOException closed) {
      // A reset connection is forwarded as a normal close.
    }
    runDelayed(to::close);
  }

  private void runDelayed(Unchecked.Work work) {
    var unused =
        scheduler.schedule(() -> Unchecked.run(work), oneWayDelay.toNanos(), TimeUnit.NANOSECONDS);
  }

  private static void inBackground(Unchecked.Work work) {
    new Thread(() -> Unchecked.run(work)).start();
  }
}
