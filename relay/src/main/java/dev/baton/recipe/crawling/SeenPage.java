package dev.baton.recipe.crawling;

import dev.baton.access.Percent;
import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Scope;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Step;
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
  private final Scope path;

  SeenPage(WebUrl url, String html) {
    path = Scope.parse(url.target());
    WebUrl bare = WebUrl.parse(url.origin() + url.target().replaceFirst("\\?.*", ""));
    page =
        new SitePage(
            RecipeSite.of(url),
            bare,
            isShallow() ? SitePage.scopeOf(bare) : Scope.WHOLE_SITE,
            Jsoup.parse(html, bare.href()),
            Constants.UNPROVEN);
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
    return path.depth() <= 1 && !Cues.looksLikeToken(path.pattern());
  }

  /**
   * A form that leads into this page's own part of the site, needs this page, or is no plain
   * search.
   */
  private boolean isAboutThisPage(Recipe recipe) {
    Scope target = Scope.parse(String.valueOf(recipe.fastestPath()));
    return recipe.fastestPath() == null
        || !recipe.wordings().contains(Searches.PLAIN_WORDING)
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
    return " " + Cues.words(Percent.decode(text).toLowerCase(Locale.ROOT)) + " ";
  }
}
