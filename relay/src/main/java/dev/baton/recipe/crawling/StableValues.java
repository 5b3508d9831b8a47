package dev.baton.recipe.crawling;

import com.google.common.base.Suppliers;
import dev.baton.recipe.TextHeuristics;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jsoup.nodes.Document;

/**
 * Distinguishes a site's permanent ids from session tokens, which look alike. An id is the same in
 * two fetches without cookies.
 */
final class StableValues {
  /**
   * For a document that cannot be fetched again: treats every token-like value as a session token.
   */
  static final Predicate<String> WITHOUT_REFETCH = value -> !TextHeuristics.looksLikeToken(value);

  private final Set<String> stableTokens = new HashSet<>();

  /**
   * Returns a test of whether a value in a document is stable. The document is fetched again only
   * if needed, and at most once.
   */
  Predicate<String> predicateFor(Supplier<Optional<Document>> fetchAgain) {
    Supplier<String> second =
        Suppliers.memoize(() -> fetchAgain.get().map(Document::outerHtml).orElse(""));
    return value ->
        TextHeuristics.tokensIn(value)
            .allMatch(
                token ->
                    stableTokens.contains(token)
                        || (second.get().contains(token) && stableTokens.add(token)));
  }
}
