package dev.baton.recipe.crawling;

import com.google.common.base.CharMatcher;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Step;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/**
 * A page to take facts from.
 *
 * @param scope the part of the site that it speaks for
 * @param lasts whether a value on it is the same for every visitor
 */
record SitePage(
    RecipeSite site, WebUrl url, PathScope scope, Document document, Predicate<String> lasts) {
  private static final int MAX_LABEL = 60;

  /** The part of the site that a page lies in: its folder, or itself if it is at the top. */
  static PathScope scopeOf(WebUrl url) {
    String path = url.requestTarget().replaceFirst("\\?.*", "");
    // In /index.php/Main_Page the script is no folder.
    PathScope folder =
        PathScope.parse(
            path.substring(0, path.lastIndexOf('/')).replaceFirst("/[^/]*\\.php(?:/.*)?$", ""));
    return folder.depth() == 0 && !path.contains(".") ? PathScope.parse(path) : folder;
  }

  /**
   * A site's words, made fit for a title: one short line, with nothing that reads as a parameter.
   */
  static String label(String text) {
    String line = text.replaceAll("(?U)[\\p{C}\\s{}]+", " ").strip();
    String cut =
        line.codePoints()
            .limit(MAX_LABEL)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();
    return CharMatcher.anyOf(" .…:*").trimTrailingFrom(cut);
  }

  /** Where {@code href} leads, if that is on this site. */
  Optional<WebUrl> resolve(String href) {
    return Links.resolve(document.baseUri(), href).filter(site::covers);
  }

  /** Its URL without what belongs to one visit. */
  String address() {
    return Links.lasting(url, lasts);
  }

  Recipe recipe(
      String title,
      List<Recipe.Parameter> parameters,
      @Nullable String fastestPath,
      List<Step> steps) {
    return Recipe.of(site, Recipe.Source.CRAWLED, title, parameters, steps)
        .withScope(scope)
        .withFastestPath(fastestPath)
        .withCrawledFrom(address());
  }
}
