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
    String path = Links.pathOf(url);
    // In /index.php/Main_Page the script name is not a folder.
    PathScope folder =
        PathScope.parse(
            path.substring(0, path.lastIndexOf('/')).replaceFirst("/[^/]*\\.php(?:/.*)?$", ""));
    return folder.depth() == 0 && !path.contains(".") ? PathScope.parse(path) : folder;
  }

  /** Cleans page text for use in a title: one short line, without braces. */
  static String cleanLabel(String text) {
    String line = text.replaceAll("(?U)[\\p{C}\\s{}]+", " ").strip();
    int end =
        line.offsetByCodePoints(0, Math.min(MAX_LABEL, line.codePointCount(0, line.length())));
    return CharMatcher.anyOf(" .…:*").trimTrailingFrom(line.substring(0, end));
  }

  /** Where {@code href} leads, if that is on this site. */
  Optional<WebUrl> resolve(String href) {
    return Links.resolve(document.baseUri(), href).filter(site::covers);
  }

  /** The page's URL without session-specific values. */
  String stableUrl() {
    return Links.stableUrl(url, isStable);
  }

  /** A recipe that opens {@code path}. */
  Recipe recipe(
      String title, List<String> wordings, List<Recipe.Parameter> parameters, String path) {
    return Recipe.of(site, Recipe.Source.CRAWLED, title, parameters, List.of(Step.navigate(path)))
        .withScope(scope)
        .withWordings(wordings)
        .withFastestPath(path)
        .withCrawledFrom(stableUrl());
  }
}
