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
  /** For a document that cannot be refetched: no token-like value is stable. */
  static final Predicate<String> WITHOUT_REFETCH = value -> !TextHeuristics.looksLikeToken(value);

  private final Set<String> stableTokens = new HashSet<>();

  /** Tests whether a document's values are stable. Refetches only if needed, at most once. */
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
