package dev.baton.url;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An http or https URL, parsed as a browser parses it. Only the normalized {@link #href} is passed
 * on, so the host that was checked is the host that is loaded.
 *
 * @param host in ASCII and lower case, without a trailing dot
 * @param port the scheme's default if none was given
 */
public record WebUrl(String scheme, String host, int port, String href) {
  public static final int MAX_BYTES = 8 * 1024;

  private static final Pattern WEB_SCHEME = Pattern.compile("(?i)https?");
  private static final Pattern IGNORED = Pattern.compile("[\t\r\n]");
  private static final Pattern SCHEME =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?![0-9]+(?:[/?#]|$))");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)(?<scheme>https?):[/\\\\]*+(?<user>[^/\\\\?#]*@)?+(?<host>\\[[^]/\\\\?#]*]|[^:/\\\\?#]*)(?::(?:0*(?<port>[0-9]{1,5}))?)?(?<rest>[/\\\\?#].*)?");

  /**
   * Fails with {@code url_not_allowed} for another scheme, and {@code invalid_argument} for text
   * that is not a URL.
   */
  public static WebUrl parse(String text) {
    if (text.getBytes(UTF_8).length > MAX_BYTES) {
      throw new FailureException(ErrorCode.TOO_LARGE, "A URL has at most 8 KiB.");
    }
    String url = IGNORED.matcher(text.trim()).replaceAll("");
    return read(url).orElseThrow(() -> parseError(url));
  }

  public static Optional<WebUrl> tryParse(String text) {
    try {
      return Optional.of(parse(text));
    } catch (FailureException e) {
      return Optional.empty();
    }
  }

  /**
   * Parses an origin as people type it. The default scheme is https, or http for localhost and IPs.
   */
  public static WebUrl parseOrigin(String text) {
    if (SCHEME.matcher(text.trim()).lookingAt()) {
      return parse(text);
    }
    WebUrl plain = parse("http://" + text.trim());
    return plain.isLocalhostOrIpAddress() ? plain : parse("https://" + text.trim());
  }

  private static Optional<WebUrl> read(String url) {
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = Ascii.toLowerCase(parts.group("scheme"));
    int port =
        parts.group("port") == null ? defaultPort(scheme) : Integer.parseInt(parts.group("port"));
    String user = requireNonNullElse(parts.group("user"), "");
    String rest = requireNonNullElse(parts.group("rest"), "/");
    return HostParser.parse(parts.group("host"))
        .filter(host -> port <= 0xffff)
        .map(
            host ->
                new WebUrl(
                    scheme,
                    HostParser.withoutTrailingDot(host),
                    port,
                    scheme + "://" + user + host + portSuffix(scheme, port) + rest));
  }

  private static FailureException parseError(String url) {
    Matcher scheme = SCHEME.matcher(url);
    if (!scheme.lookingAt()) {
      return FailureException.invalid(
          "The URL has no scheme. Give it whole, as in https://example.com/path.");
    }
    return WEB_SCHEME.matcher(scheme.group(1)).matches()
        ? FailureException.invalid("The URL has no valid host and port.")
        : new FailureException(ErrorCode.URL_NOT_ALLOWED, "Only http and https URLs are allowed.");
  }

  private static int defaultPort(String scheme) {
    return scheme.equals("https") ? 443 : 80;
  }

  private static String portSuffix(String scheme, int port) {
    return port == defaultPort(scheme) ? "" : ":" + port;
  }

  public String origin() {
    return scheme + "://" + host + portSuffix(scheme, port);
  }

  /** The path and the query, as in an HTTP request line. */
  public String requestTarget() {
    String rest = href.replaceFirst("^[^:]*://[^/\\\\?#]*", "").replaceFirst("(?s)#.*", "");
    return rest.startsWith("/") ? rest : "/" + rest.replaceFirst("^\\\\", "");
  }

  /** The {@code user:password} before the host, decoded. */
  public Optional<String> userInfo() {
    Matcher parts = PARTS.matcher(href);
    return Optional.ofNullable(parts.matches() ? parts.group("user") : null)
        .map(user -> PercentEncoding.decodeKeepingPlus(user.substring(0, user.length() - 1)))
        .filter(user -> !user.isEmpty());
  }

  /** Whether Java's HTTP client accepts the host. It is stricter than a browser: no underscores. */
  public boolean hasStrictHost() {
    try {
      return new URI(origin()).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  /** Fails without a {@linkplain #hasStrictHost strict host}. {@code what} names the URL's use. */
  public void requireStrictHost(String what) {
    if (!hasStrictHost()) {
      throw FailureException.invalid(
          "%s has the host %s, to which Java sends no request. Give its IP address, or a name of only letters, digits, hyphens and dots whose last part starts with a letter."
              .formatted(what, host));
    }
  }

  public boolean isIpAddress() {
    return InetAddresses.isUriInetAddress(host);
  }

  /** Whether the port, not the name, tells one site on this host from another. */
  public boolean isLocalhostOrIpAddress() {
    return isLocalhost() || isIpAddress();
  }

  /** Whether a browser treats this host as the machine that it runs on. */
  public boolean isLoopback() {
    if (isIpAddress()) {
      InetAddress address = InetAddresses.forUriString(host);
      return address.isLoopbackAddress() || address.isAnyLocalAddress();
    }
    return isLocalhost();
  }

  /** Whether a page here can use passkeys: it needs a secure context, and a name for a host. */
  public boolean supportsPasskeys() {
    return isLocalhost() || (scheme.equals("https") && !isIpAddress());
  }

  private boolean isLocalhost() {
    return host.equals("localhost") || host.endsWith(".localhost");
  }

  /** Only the origin, since the rest can hold a secret. */
  @Override
  public String toString() {
    return origin();
  }
}
