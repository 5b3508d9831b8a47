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
    WebUrl bare = WebUrl.parse(url.origin() + url.requestTarget().replaceFirst("\\?.*", ""));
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
    return new FoundRecipes()
        .addPage(page, described, path.depth() == 0).stream()
            .filter(recipe -> isShallow() || !isAboutThisPage(recipe))
            .map(recipe -> isShallow() ? recipe : withoutThisPage(recipe))
            .toList();
  }

  private boolean isShallow() {
    return path.depth() <= 1 && !TextHeuristics.looksLikeToken(path.pattern());
  }

  /** Whether the form submits into this page's section, needs this page, or is no plain search. */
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

  /** Gives the same result for "Cherry pie", {@code cherry+pie} and {@code Cherry_pie}. */
  private static String folded(String text) {
    return " " + TextHeuristics.words(PercentEncoding.decode(text).toLowerCase(Locale.ROOT)) + " ";
  }
}
