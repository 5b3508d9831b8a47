package dev.baton.url;

import com.google.common.net.InternetDomainName;
import dev.baton.failure.FailureException;

/**
 * What one origin of an identity covers: its host without a leading {@code www.}, and every
 * subdomain of that. For an IP address or {@code localhost} the port must match too.
 */
public record Site(WebUrl origin, String host) {
  /** Fails for a public suffix, which unrelated sites share. */
  public static Site of(WebUrl origin) {
    if (isPublicSuffix(origin.host())) {
      throw FailureException.invalid(
          origin.host()
              + " is a public suffix, shared by unrelated sites. Name one site under it.");
    }
    return ofStored(origin);
  }

  /**
   * Skips the public suffix check, for an origin that passed it when stored, perhaps with an older
   * list.
   */
  public static Site ofStored(WebUrl origin) {
    String host = origin.host();
    String bare =
        host.startsWith("www.") && !origin.isLocalhostOrIpAddress()
            ? host.substring("www.".length())
            : host;
    return new Site(
        origin, bare.equals(host) || !bare.contains(".") || isPublicSuffix(bare) ? host : bare);
  }

  /** Whether unrelated sites lie under this host, as under {@code co.uk}. */
  public static boolean isPublicSuffix(String host) {
    return InternetDomainName.isValid(host) && InternetDomainName.from(host).isPublicSuffix();
  }

  public boolean covers(WebUrl url) {
    return (url.host().equals(host) || url.host().endsWith("." + host))
        && (!origin.isLocalhostOrIpAddress() || url.port() == origin.port());
  }

  /** The host, with the port where that tells sites apart. */
  public String name() {
    return origin.isLocalhostOrIpAddress()
        ? origin.origin().substring((origin.scheme() + "://").length())
        : host;
  }
}
