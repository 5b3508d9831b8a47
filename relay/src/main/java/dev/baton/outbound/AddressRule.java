package dev.baton.outbound;

import com.google.common.net.InetAddresses;
import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where the relay may send a request that someone else chose: the public internet, and the hosts
 * that the operator named.
 */
public final class AddressRule {
  private static final Pattern LOCAL_NAME = Pattern.compile("(?:.*\\.)?(?:localhost|local)");
  private static final Pattern NAMES_PORT =
      Pattern.compile("(?:[^/]*//)?[^/?#]*:[0-9]+(?:[/?#].*)?");
  private static final int ANY_PORT = -1;

  private record Named(String host, int port) {
    boolean is(WebUrl url) {
      return host.equals(withoutWww(url)) && (port == ANY_PORT || port == url.port());
    }
  }

  private final List<Named> named;

  /** A host named without a port is named for every port. Its subdomains are not. */
  public AddressRule(List<String> namedHosts) {
    named = namedHosts.stream().map(String::strip).map(AddressRule::read).toList();
  }

  private static Named read(String text) {
    try {
      WebUrl url = WebUrl.parseOrigin(text);
      if (!url.host().contains("*")) {
        return new Named(
            withoutWww(url), NAMES_PORT.matcher(text).matches() ? url.port() : ANY_PORT);
      }
    } catch (FailureException notAHost) {
      // Worded below, with the text that was meant.
    }
    throw FailureException.invalid(
        "\"" + text + "\" is not a host. Name one, as in wiki.corp.example or 10.0.0.5:8080.");
  }

  private static String withoutWww(WebUrl url) {
    return url.host().replaceFirst("^www\\.", "");
  }

  /** Whether the URL's host alone rules it out, with no need to resolve it. */
  public boolean refuses(WebUrl url) {
    return !isNamed(url)
        && (url.isIpAddress()
            ? !PublicAddresses.isPublic(InetAddresses.forUriString(url.host()))
            : LOCAL_NAME.matcher(url.host()).matches());
  }

  /** Whether a request for {@code url} may go to {@code address}. */
  public boolean allows(WebUrl url, InetAddress address) {
    return isNamed(url) || (!refuses(url) && PublicAddresses.isPublic(address));
  }

  private boolean isNamed(WebUrl url) {
    return named.stream().anyMatch(each -> each.is(url));
  }
}
