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
 * Tells a site's own ids from session values, which look alike: an id is the same in two fetches
 * without cookies.
 */
final class StableValues {
  /** For a document that cannot be had again: whatever looks like a token may be one. */
  static final Predicate<String> UNPROVEN = value -> !TextHeuristics.looksLikeToken(value);

  private final Set<String> proven = new HashSet<>();

  /** Whether a value in a document lasts. It is fetched again only if need be, and only once. */
  Predicate<String> in(Supplier<Optional<Document>> fetchAgain) {
    Supplier<String> second =
        Suppliers.memoize(() -> fetchAgain.get().map(Document::outerHtml).orElse(""));
    return value ->
        TextHeuristics.tokensIn(value)
            .allMatch(
                token ->
                    proven.contains(token) || (second.get().contains(token) && proven.add(token)));
  }
}
