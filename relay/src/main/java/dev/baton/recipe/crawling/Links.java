package dev.baton.recipe.crawling;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Template;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** URLs as the crawler keeps them, and those that it leaves alone. */
final class Links {
  private static final Pattern ACTS =
      Pattern.compile(
          "(?iU)\\b(?:(?:log|sign) ?(?:me )?(?:out|off)|userlogout|abmelden|déconnexion|cerrar sesión|löschen|supprimer|eliminar"
              + "|del|trash|purge|cancel|disable|reset|add to cart|(?:un)?watch|(?:un)?vote|upvote)\\b");
  private static final Pattern NO_PAGE =
      Pattern.compile(
          "(?i)[^?]*\\.(?:pdf|zip|gz|tgz|exe|dmg|iso|png|jpe?g|gif|svg|webp|mp[34]|css|js|json|xml|rss|atom)(?:\\?.*)?");
  private static final Pattern PATH_SESSION = Pattern.compile("(?i);jsessionid=[^/?]*");

  private Links() {}

  /**
   * Where {@code href} leads from {@code base}; empty unless that is the web, without credentials.
   */
  static Optional<WebUrl> resolve(String base, String href) {
    var link = new Element("a").attr("href", href.strip());
    link.setBaseUri(base);
    return WebUrl.tryParse(link.absUrl("href"))
        .filter(url -> !url.href().matches("(?s)[^/]*//[^/\\\\?#]*@.*"));
  }

  /** The URL without what belongs to one visit. A fragment stays only if it is a route. */
  static String lasting(WebUrl url) {
    List<String> parts =
        Splitter.on('?').limit(2).splitToList(PATH_SESSION.matcher(url.target()).replaceAll(""));
    List<String> fields =
        Splitter.on('&')
            .omitEmptyStrings()
            .splitToStream(parts.size() > 1 ? parts.get(1) : "")
            .filter(
                field ->
                    !Cues.isPassing(
                        field.replaceFirst("=.*", ""), decode(field.replaceFirst("[^=]*=?", ""))))
            .toList();
    String fragment = url.href().replaceFirst("[^#]*", "");
    return Template.literalUrl(
        url.origin()
            + parts.get(0)
            + (fields.isEmpty() ? "" : "?" + String.join("&", fields))
            + (fragment.matches("#(?:!?/.+|.*=.*)") && !Cues.looksLikeToken(fragment)
                ? fragment
                : ""));
  }

  /** Whether a GET of this URL, or a press of this label, could change something. */
  static boolean acts(WebUrl url, String label) {
    String words = Cues.words(decode(url.target()) + " " + label);
    return ACTS.matcher(words).find()
        || Cues.readsIrreversible(words)
        || Cues.looksLikeToken(
            decode(PATH_SESSION.matcher(url.target()).replaceAll("").replaceFirst("\\?.*", "")))
        || url.target().matches("(?i).*[?&][^=&]*(?:csrf|xsrf|token|nonce|sesskey)[^=&]*=.*");
  }

  static boolean mayBePage(WebUrl url) {
    return !NO_PAGE.matcher(url.target()).matches();
  }

  static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException strayPercent) {
      return text;
    }
  }
}
