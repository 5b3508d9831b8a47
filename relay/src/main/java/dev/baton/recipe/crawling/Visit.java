package dev.baton.recipe.crawling;

import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Scope;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Step;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/**
 * A page as an agent saw it. That is the person's own, signed-in view, so less is taken from it
 * than from a crawl: links only from the home page, and nothing that names a deeper page or echoes
 * a typed value.
 */
final class Visit {
  private static final int SHORTEST_ECHO = 3;

  private final SitePage page;
  private final Scope path;
  private final List<String> typed;

  Visit(WebUrl url, String html, Collection<String> typedValues) {
    path = Scope.parse(url.target());
    WebUrl bare = WebUrl.parse(url.origin() + url.target().replaceFirst("\\?.*", ""));
    page =
        new SitePage(
            RecipeSite.of(url),
            bare,
            isShallow() ? SitePage.scopeOf(bare) : Scope.WHOLE_SITE,
            Jsoup.parse(html, bare.href()));
    typed =
        typedValues.stream()
            .map(Visit::folded)
            .filter(value -> value.strip().length() >= SHORTEST_ECHO)
            .toList();
  }

  SitePage page() {
    return page;
  }

  List<Recipe> recipes(Stream<Recipe> described) {
    return new Findings()
        .take(page, described, path.depth() == 0).stream()
            .filter(recipe -> isShallow() || !isAboutThisPage(recipe))
            .map(recipe -> isShallow() ? recipe : withoutThisPage(recipe))
            .filter(recipe -> !echoesTypedValue(recipe))
            .toList();
  }

  private boolean isShallow() {
    return path.depth() <= 1 && !Cues.looksLikeToken(path.pattern());
  }

  /** A form that leads into this page's own part of the site, or one that is not a plain search. */
  private boolean isAboutThisPage(Recipe recipe) {
    Scope target = Scope.parse(String.valueOf(recipe.fastestPath()));
    return !recipe.wordings().contains(Searches.PLAIN_WORDING)
        || (target.depth() > 1 && target.segments().get(0).equals(path.segments().get(0)))
        || folded(String.valueOf(recipe.fastestPath()))
            .contains(folded(path.segments().get(path.depth() - 1)));
  }

  private Recipe withoutThisPage(Recipe recipe) {
    return recipe
        .withSteps(List.of(Step.navigate(String.valueOf(recipe.fastestPath()))))
        .withCrawledFrom(page.url().origin() + "/");
  }

  private boolean echoesTypedValue(Recipe recipe) {
    String all = folded(RecipeJson.write(recipe).toString());
    return typed.stream().anyMatch(all::contains);
  }

  /** Alike for "Cherry pie", {@code cherry+pie} and {@code Cherry_pie}. */
  private static String folded(String text) {
    return " " + Cues.words(Links.decode(text).toLowerCase(Locale.ROOT)) + " ";
  }
}
