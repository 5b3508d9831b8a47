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
 * A parsed page from which recipes are extracted.
 *
 * @param scope the scope that its recipes get
 * @param isStable whether a value on the page is the same for every visitor
 */
record SitePage(
    RecipeSite site, WebUrl url, PathScope scope, Document document, Predicate<String> isStable) {
  private static final int MAX_LABEL = 60;

  /** A page's scope: its folder or, for a top-level page, its own path. */
  static PathScope scopeOf(WebUrl url) {
    String path = url.requestTarget().replaceFirst("\\?.*", "");
    // In /index.php/Main_Page the script name is not a folder.
    PathScope folder =
        PathScope.parse(
            path.substring(0, path.lastIndexOf('/')).replaceFirst("/[^/]*\\.php(?:/.*)?$", ""));
    return folder.depth() == 0 && !path.contains(".") ? PathScope.parse(path) : folder;
  }

  /** Cleans page text for use in a title: one short line, without braces. */
  static String cleanLabel(String text) {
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

  /** The page's URL without session-specific values. */
  String stableUrl() {
    return Links.stableUrl(url, isStable);
  }

  Recipe recipe(
      String title,
      List<Recipe.Parameter> parameters,
      @Nullable String fastestPath,
      List<Step> steps) {
    return Recipe.of(site, Recipe.Source.CRAWLED, title, parameters, steps)
        .withScope(scope)
        .withFastestPath(fastestPath)
        .withCrawledFrom(stableUrl());
  }
}
