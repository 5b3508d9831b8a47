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
 * Extracts recipes from a page that an agent visited. The page may be private to the signed-in
 * person, so this takes less than a crawl does: links only from the home page, and nothing that
 * names a deeper page. The browser, which alone knows the typed values, has already removed what
 * may repeat them.
 */
final class VisitedPage {
  private final SitePage page;
  private final PathScope path;

  VisitedPage(WebUrl url, String html) {
    path = PathScope.parse(url.requestTarget());
    WebUrl bare = WebUrl.parse(url.origin() + Links.pathOf(url));
    page =
        new SitePage(
            RecipeSite.of(url),
            bare,
            isShallow() ? SitePage.scopeOf(bare) : PathScope.WHOLE_SITE,
            Jsoup.parse(html, bare.href()),
            StableValues.WITHOUT_REFETCH);
  }

  SitePage page() {
    return page;
  }

  List<Recipe> recipes(Stream<Recipe> described) {
    List<Recipe> found = new FoundRecipes().addPage(page, described, path.depth() == 0);
    return isShallow() ? found : found.stream().flatMap(this::withoutThisPage).toList();
  }

  private boolean isShallow() {
    return path.depth() <= 1 && !TextHeuristics.looksLikeToken(path.pattern());
  }

  /** Empty if the form needs this page, is no plain search, or submits into this page's section. */
  private Stream<Recipe> withoutThisPage(Recipe recipe) {
    String url = recipe.fastestPath();
    if (url == null || !recipe.wordings().contains(SearchWording.PLAIN_WORDING)) {
      return Stream.of();
    }
    List<String> target = PathScope.parse(url).segments();
    if ((target.size() > 1 && target.get(0).equals(path.segments().get(0)))
        || folded(url).contains(folded(path.segments().get(path.depth() - 1)))) {
      return Stream.of();
    }
    return Stream.of(
        recipe.withSteps(List.of(Step.navigate(url))).withCrawledFrom(page.url().origin() + "/"));
  }

  /** Gives the same result for "Cherry pie", {@code cherry+pie} and {@code Cherry_pie}. */
  private static String folded(String text) {
    return " " + TextHeuristics.words(PercentEncoding.decode(text).toLowerCase(Locale.ROOT)) + " ";
  }
}
