package dev.baton.recipe.crawling;

import com.google.common.base.Splitter;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Resolves and cleans URLs for the crawler, and recognises those that are unsafe to fetch. */
final class Links {
  private static final String UNDO_VERBS = "(?:clear|empty|cancel|reset|end|kill|close|terminate)";
  private static final String UNDO_TARGETS =
      "(?:session|account|cart|basket|bag|cache|history|order|password|subscription)s?";

  /** Matched even inside a word, as in {@code /deleteaccount}, but not in "catalogoutlet". */
  private static final String ACTION_STEMS =
      "(?:(?<!\\bb|cata|dia|ana)log|(?<!\\bde|\\bas)sign) ?(?:me ?)?(?:out|off)|delete(?!d\\b)|remove(?!d\\b|rs?\\b)"
          + "|destroy|unsubscribe|deactivate|revoke|disconnect|addtocart"
          + "|abmeld|auslogg|loe?schen|deconne[cx]|supprim|desconect|cerrar ?sesion|eliminar";

  private static final String ACTION_WORDS =
      "del|trash|purge|cancel|disable|reset|clear|empty|exit|quit|add to cart|(?:un)?watch|(?:un)?vote|upvote"
          + "|leeren|vider|vaciar|salir";
  private static final Pattern ACTION =
      Pattern.compile(
          "%s|\\b(?:%s|%s ?(?:my ?)?(?:all|%s)|%s ?%s)\\b"
              .formatted(
                  ACTION_STEMS, ACTION_WORDS, UNDO_VERBS, UNDO_TARGETS, UNDO_TARGETS, UNDO_VERBS));

  private Links() {}

  /** Resolves {@code href}. Empty unless the result is an http(s) URL without credentials. */
  static Optional<WebUrl> resolve(String base, String href) {
    var link = new Element("a").attr("href", href.strip());
    link.setBaseUri(base);
    return WebUrl.tryParse(link.absUrl("href"))
        .filter(url -> !url.href().matches("(?s)[^/]*//[^/\\\\?#]*@.*"));
  }

  /**
   * The URL without session-specific values. A fragment is kept only if it is a client-side route.
   *
   * @param isStable whether a value is the same for every visitor
   */
  static String stableUrl(WebUrl url, Predicate<String> isStable) {
    List<String> fields = fieldsOf(url).filter(field -> isStable.test(valueOf(field))).toList();
    String fragment = url.href().replaceFirst("[^#]*", "");
    return Template.literalUrl(
        url.origin()
            + TextHeuristics.withoutSessionId(pathOf(url))
            + (fields.isEmpty() ? "" : "?" + String.join("&", fields))
            + (fragment.matches("#(?:!?/.+|.*=.*)") && isStable.test(fragment) ? fragment : ""));
  }

  /** Like {@link #stableUrl}, but empty if that would drop a field that the site may need. */
  static Optional<String> stableUrlIfComplete(WebUrl url, Predicate<String> isStable) {
    return fieldsOf(url).map(Links::valueOf).allMatch(isStable)
        ? Optional.of(stableUrl(url, isStable))
        : Optional.empty();
  }

  /** The query fields, except those named like tracking, session or CSRF fields. */
  private static Stream<String> fieldsOf(WebUrl url) {
    String query =
        TextHeuristics.withoutSessionId(url.requestTarget()).replaceFirst("[^?]*\\??", "");
    return Splitter.on('&')
        .omitEmptyStrings()
        .splitToStream(query)
        .filter(field -> !TextHeuristics.isSessionFieldName(field.replaceFirst("=.*", "")));
  }

  private static String valueOf(String field) {
    return PercentEncoding.decode(field.replaceFirst("[^=]*=?", ""));
  }

  static String pathOf(WebUrl url) {
    return url.requestTarget().replaceFirst("\\?.*", "");
  }

  /** Whether a GET of this URL, or a click on this label, could change something. */
  static boolean mayWrite(WebUrl url, String label) {
    String words =
        TextHeuristics.foldedWords(PercentEncoding.decode(url.requestTarget()) + " " + label);
    return ACTION.matcher(words).find()
        || TextHeuristics.readsIrreversible(words)
        || TextHeuristics.looksLikeToken(
            PercentEncoding.decode(TextHeuristics.withoutSessionId(pathOf(url))))
        || url.requestTarget()
            .matches("(?i).*[?&][^=&]*(?:csrf|xsrf|token|nonce|sesskey)[^=&]*=.*");
  }
}
