package dev.baton.recipe;

import com.google.common.base.CharMatcher;
import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A site as someone typed it: a host, a host with a path, or a URL.
 *
 * @param origins the origins to try, in order: one if a scheme or its default port was given, else
 *     both http and https
 * @param path without query and fragment, which can hold a secret
 */
public record SiteInput(RecipeSite site, List<WebUrl> origins, String path) {
  private static final Pattern HAS_SCHEME =
      Pattern.compile("(?i)https?:|[a-z][a-z0-9+.-]*:(?![0-9]+(?:[/?#]|$))");
  private static final Pattern NAMES_PORT_80 = Pattern.compile("[^/?#]*:80(?:[/?#]|$)");
  private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  public static SiteInput parse(String text) {
    String typed = PADDING.trimFrom(text).replaceFirst("^//", "");
    List<WebUrl> urls = candidateUrls(typed);
    return new SiteInput(
        RecipeSite.of(urls.get(0)),
        urls.stream().map(url -> WebUrl.parse(url.origin())).toList(),
        PathScope.pathOf(urls.get(0).href()));
  }

  private static List<WebUrl> candidateUrls(String typed) {
    if (HAS_SCHEME.matcher(typed).lookingAt()) {
      return List.of(read(typed));
    }
    WebUrl plain = read("http://" + typed);
    WebUrl secure = read("https://" + typed);
    if (plain.port() == 443) {
      return List.of(secure);
    }
    if (NAMES_PORT_80.matcher(typed).lookingAt()) {
      return List.of(plain);
    }
    return plain.isLocalhostOrIpAddress() ? List.of(plain, secure) : List.of(secure, plain);
  }

  private static WebUrl read(String url) {
    return WebUrl.tryParse(url)
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "A site is a host, a host with a path, or an http(s) URL, such as example.com/docs."));
  }
}
