package dev.baton.recipe.crawling;

import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Step;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/**
 * A page as an agent saw it. That is the person's own, signed-in view, so less is taken from it
 * than from a crawl: links only from the home page, and nothing that names a deeper page. What may
 * echo a typed value never leaves the browser, which alone knows the values.
 */
final class SeenPage {
  private final SitePage page;
  private final PathScope path;

  SeenPage(WebUrl url, String html) {
    path = PathScope.parse(url.requestTarget());
    WebUrl bare = WebUrl.parse(url.origin() + url.requestTarget().replaceFirst("\\?.*", ""));
    page =
        new SitePage(
            RecipeSite.of(url),
            bare,
            isShallow() ? SitePage.scopeOf(bare) : PathScope.WHOLE_SITE,
            Jsoup.parse(html, bare.href()),
            StableValues.UNPROVEN);
  }

  SitePage page() {
    return page;
  }

  List<Recipe> recipes(Stream<Recipe> described) {
    return new Findings()
        .take(page, described, path.depth() == 0).stream()
            .filter(recipe -> isShallow() || !isAboutThisPage(recipe))
            .map(recipe -> isShallow() ? recipe : withoutThisPage(recipe))
            .toList();
  }

  private boolean isShallow() {
    return path.depth() <= 1 && !TextHeuristics.looksLikeToken(path.pattern());
  }

  /**
   * A form that leads into this page's own part of the site, needs this page, or is no plain
   * search.
   */
  private boolean isAboutThisPage(Recipe recipe) {
    PathScope target = PathScope.parse(String.valueOf(recipe.fastestPath()));
    return recipe.fastestPath() == null
        || !recipe.wordings().contains(SearchWording.PLAIN_WORDING)
        || (target.depth() > 1 && target.segments().get(0).equals(path.segments().get(0)))
        || folded(String.valueOf(recipe.fastestPath()))
            .contains(folded(path.segments().get(path.depth() - 1)));
  }

  private Recipe withoutThisPage(Recipe recipe) {
    return recipe
        .withSteps(List.of(Step.navigate(String.valueOf(recipe.fastestPath()))))
        .withCrawledFrom(page.url().origin() + "/");
  }

  /** Alike for "Cherry pie", {@code cherry+pie} and {@code Cherry_pie}. */
  private static String folded(String text) {
    return " " + TextHeuristics.words(PercentEncoding.decode(text).toLowerCase(Locale.ROOT)) + " ";
  }
}
