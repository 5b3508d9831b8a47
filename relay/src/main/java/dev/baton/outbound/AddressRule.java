package dev.baton.outbound;

import com.google.common.net.InetAddresses;
import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Decides which untrusted URLs the relay may request: those on the public internet, and those on
 * hosts that the operator allowed. This prevents server-side request forgery.
 */
public final class AddressRule {
  private static final Pattern LOCAL_NAME = Pattern.compile("(?:.*\\.)?(?:localhost|local)");
  private static final Pattern HAS_PORT = Pattern.compile("(?:[^/]*//)?[^/?#]*:[0-9]+(?:[/?#].*)?");
  private static final int ANY_PORT = -1;

  private record AllowedHost(String host, int port) {
    boolean matches(WebUrl url) {
      return host.equals(withoutWww(url)) && (port == ANY_PORT || port == url.port());
    }
  }

  private final List<AllowedHost> allowedHosts;

  /** A host without a port is allowed on every port. Its subdomains are not allowed. */
  public AddressRule(List<String> hosts) {
    allowedHosts = hosts.stream().map(String::strip).map(AddressRule::parseHost).toList();
  }

  private static AllowedHost parseHost(String text) {
    try {
      WebUrl url = WebUrl.parseOrigin(text);
      if (!url.host().contains("*")) {
        return new AllowedHost(
            withoutWww(url), HAS_PORT.matcher(text).matches() ? url.port() : ANY_PORT);
      }
    } catch (FailureException notAHost) {
      // Reported below, with the text that the operator gave.
    }
    throw FailureException.invalid(
        "\"" + text + "\" is not a host. Name one, as in wiki.corp.example or 10.0.0.5:8080.");
  }

  private static String withoutWww(WebUrl url) {
    return url.host().replaceFirst("^www\\.", "");
  }

  /** Whether the URL's host alone rules it out, with no need to resolve it. */
  public boolean refuses(WebUrl url) {
    return !isAllowedHost(url)
        && (url.isIpAddress()
            ? !PublicAddresses.isPublic(InetAddresses.forUriString(url.host()))
            : LOCAL_NAME.matcher(url.host()).matches());
  }

  /** Whether a request for {@code url} may go to {@code address}. */
  public boolean allows(WebUrl url, InetAddress address) {
    return isAllowedHost(url) || (!refuses(url) && PublicAddresses.isPublic(address));
  }

  private boolean isAllowedHost(WebUrl url) {
    return allowedHosts.stream().anyMatch(each -> each.matches(url));
  }
}
