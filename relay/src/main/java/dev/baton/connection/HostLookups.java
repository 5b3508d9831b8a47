package dev.baton.connection;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.protocol.FromRelay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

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

  /** A public address of this machine reaches it from behind its firewall, as loopback does. */
  private static List<String> addressesOf(String host) {
    try {
      var addresses = new ArrayList<String>();
      for (InetAddress address : InetAddress.getAllByName(host)) {
        addresses.add(address.getHostAddress().replaceFirst("%.*", ""));
        if (!address.isLoopbackAddress() && NetworkInterface.getByInetAddress(address) != null) {
          addresses.add("127.0.0.1");
        }
      }
      return addresses;
    } catch (IOException notFound) {
      return List.of();
    }
  }
}
