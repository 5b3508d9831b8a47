package dev.baton.server;

import com.google.common.net.InetAddresses;
import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.jetty.util.InetAddressSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code serve} for a relay behind a load balancer. */
public final class ClusterSettings {
  @Option(
      names = "--node-url",
      paramLabel = "URL",
      description =
          "Where the other relays on the same --database reach this one. Default: its listening address.")
  @Nullable WebUrl nodeUrl;

  @Option(
      names = "--trusted-proxy",
      paramLabel = "ADDRESS",
      split = ",",
      description =
          "Believe X-Forwarded-For from this IP address or CIDR range, as from loopback. Repeatable.")
  List<String> trustedProxies = new ArrayList<>();

  String nodeUrl(ListeningSocket listening) {
    if (nodeUrl != null && !nodeUrl.href().equals(nodeUrl.origin() + "/")) {
      throw FailureException.invalid(
          "--node-url takes only a scheme, a host and a port, as in http://10.0.0.5:7331.");
    }
    return nodeUrl != null ? nodeUrl.origin() : listening.networkUrl();
  }

  Predicate<InetAddress> isTrustedProxy() {
    var proxies = new InetAddressSet();
    for (String range : trustedProxies) {
      try {
        // Jetty would look a name up.
        InetAddress unused = InetAddresses.forString(range.replaceFirst("/\\d+$", ""));
        proxies.add(range);
      } catch (IllegalArgumentException e) {
        throw FailureException.invalid(
            "--trusted-proxy takes an IP address, or a range such as 10.0.0.0/24, and not "
                + range
                + ".");
      }
    }
    return proxies;
  }
}
