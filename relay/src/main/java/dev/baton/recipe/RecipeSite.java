package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;

/**
 * The site that a recipe is stored under. Case, scheme and a leading {@code www.} are ignored; a
 * non-default port is significant.
 *
 * @param port 0 for the default port
 */
public record RecipeSite(String host, int port) {
  private static final String WWW = "www.";

  public static RecipeSite of(WebUrl url) {
    String host = url.host();
    while (host.startsWith(WWW) && host.indexOf('.', WWW.length()) > 0) {
      host = host.substring(WWW.length());
    }
    return new RecipeSite(host, url.port() == 80 || url.port() == 443 ? 0 : url.port());
  }

  /** Parses a typed host or URL. Anything else fails with {@code invalid_argument}. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static RecipeSite parse(String text) {
    return SiteInput.parse(text).site();
  }

  /** Subdomains count, except those of a public suffix, which have different owners. */
  public boolean covers(WebUrl url) {
    RecipeSite other = of(url);
    return other.port == port
        && (other.host.equals(host)
            || (other.host.endsWith("." + host) && !Site.isPublicSuffix(host)));
  }

  @JsonValue
  public String name() {
    return port == 0 ? host : host + ":" + port;
  }

  @Override
  public String toString() {
    return name();
  }
}
