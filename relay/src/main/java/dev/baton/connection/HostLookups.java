package dev.baton.connection;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.protocol.FromRelay;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Resolves host names for managed browsers, whose rules depend on a name's addresses. */
final class HostLookups {
  private static final int MAX_THREADS = 16;

  /** A lookup blocks its thread. One that finds no free thread gets no answer, which is safe. */
  private final Executor threads =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          30,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("host-lookup-%d").build(),
          new ThreadPoolExecutor.DiscardPolicy());

  void answer(Connection connection, String host) {
    threads.execute(() -> connection.send(new FromRelay.HostAddresses(host, addressesOf(host))));
  }

  private static List<String> addressesOf(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host))
          .map(address -> address.getHostAddress().replaceFirst("%.*", ""))
          .toList();
    } catch (UnknownHostException e) {
      return List.of();
    }
  }
}
