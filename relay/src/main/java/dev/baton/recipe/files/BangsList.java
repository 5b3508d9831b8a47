package dev.baton.recipe.files;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Imports a list of search URLs ("bangs") in Kagi's and DuckDuckGo's format: {@code s} is a name,
 * {@code u} a URL with a placeholder.
 */
final class BangsList {
  private static final String SLOT = "{{{s}}}";
  private static final String ENCODED_ANYWAY =
      "Its fmt asks for an unencoded value. The recipe encodes it, so & and + are searched for as text.";

  private record Bang(String place, RecipeSite site, String name, String path, boolean encodes) {
    boolean isNamedAfterItsSite() {
      return site.host()
          .contains(TextHeuristics.words(name).toLowerCase(Locale.ROOT).replaceFirst(" .*", ""));
    }

    boolean takesPlainQuery() {
      return path.matches(".*[?&][^=&]+=\\{query}(?:[&#].*)?");
    }
  }

  /**
   * A site's main search is the one with a plain query, the site's own name, the fewest other
   * fields and the shortest name.
   */
  private static final Comparator<Bang> MAIN_FIRST =
      comparing((Bang bang) -> !bang.takesPlainQuery())
          .thenComparing(bang -> !bang.isNamedAfterItsSite())
          .thenComparing(bang -> CharMatcher.is('&').countIn(bang.path))
          .thenComparing(bang -> CharMatcher.is('/').countIn(bang.path))
          .thenComparing(bang -> bang.name.length());

  private final List<ImportEntry> unusable = new ArrayList<>();
  private final List<Bang> bangs = new ArrayList<>();
  private final Set<String> paths = new HashSet<>();

  static boolean isBang(JsonNode item) {
    return item.has("u") && (item.has("s") || item.has("d") || item.has("t"));
  }

  /** Buffers an item, since a site's main search is known only after the whole list is read. */
  void add(String place, JsonNode item) {
    String url = item.path("u").asText("").strip();
    String path =
        Splitter.on(SLOT)
            .splitToStream(url)
            .map(TextHeuristics::withoutSessionId)
            .map(Template::literalUrl)
            .collect(Collectors.joining(SearchWording.PLACEHOLDER));
    JsonNode flags = item.path("fmt");
    boolean encodes = !flags.isArray() || flags.valueStream().anyMatch(BangsList::isEncodeFlag);
    String problem = problemOf(url, path, encodes);
    if (!problem.isEmpty() || !paths.add(path)) {
      unusable.add(
          new ImportEntry.Unusable(
              place, problem.isEmpty() ? "an earlier entry has the same URL" : problem));
      return;
    }
    RecipeSite site = RecipeSite.of(WebUrl.parse(path));
    String name = item.path("s").asText("").replaceAll("(?U)[\\p{C}\\s{}]+", " ").strip();
    bangs.add(new Bang(place, site, name.isEmpty() ? site.name() : name, path, encodes));
  }

  void forEach(Consumer<ImportEntry> entries) {
    unusable.forEach(entries);
    Map<RecipeSite, Bang> main =
        bangs.stream().collect(toMap(Bang::site, bang -> bang, BinaryOperator.minBy(MAIN_FIRST)));
    var titles = new HashSet<String>();
    for (Bang bang : bangs) {
      entries.accept(
          ImportEntry.of(
              bang.place,
              recipe(bang, bang.equals(main.get(bang.site)), titles),
              bang.encodes ? List.of() : List.of(ENCODED_ANYWAY)));
    }
  }

  private static boolean isEncodeFlag(JsonNode flag) {
    return flag.asText().strip().equalsIgnoreCase("url_encode_placeholder");
  }

  private static String problemOf(String url, String path, boolean encodes) {
    if (url.isEmpty()) {
      return "it has no URL";
    }
    if (url.startsWith("/")) {
      return "its URL is relative: it searches through the list's own engine";
    }
    if (!url.contains(SLOT)) {
      return "its URL has no " + SLOT;
    }
    if (path.matches("[^/]*//[^/?#]*\\{.*")) {
      return "a parameter is in the URL's host";
    }
    // A site decodes a query's value, but a path with %2F is not the path with a slash.
    if (!encodes && !path.matches("[^{#]*\\?[^#]*(?:#[^{]*)?")) {
      return "its fmt asks for an unencoded value outside the query, and a recipe encodes values";
    }
    return WebUrl.tryParse(path).isPresent() ? "" : "its URL is not a valid http or https one";
  }

  private static Recipe recipe(Bang bang, boolean isMain, Set<String> titles) {
    String title = SearchWording.title(bang.name);
    for (int n = 2; !titles.add(bang.site + " " + title.toLowerCase(Locale.ROOT)); n++) {
      title = SearchWording.title(bang.name) + " (" + n + ")";
    }
    String named = SearchWording.wording(bang.name);
    return Recipe.of(
            bang.site,
            Recipe.Source.IMPORTED,
            title,
            List.of(SearchWording.PARAMETER),
            List.of(Step.navigate(bang.path)))
        .withWordings(isMain ? List.of(SearchWording.PLAIN_WORDING, named) : List.of(named))
        .withFastestPath(bang.path);
  }
}
