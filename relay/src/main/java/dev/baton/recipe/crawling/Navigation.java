package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.url.WebUrl;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Reads a page's navigation links. Each becomes a recipe, and may be crawled next. */
final class Navigation {
  private static final int MAX_LINKS = 60;
  private static final String MENUS =
      ":is(nav, header, [role=navigation], [role=menubar], #nav, #navbar, #navigation, #menu, .nav, .navbar, .menu) a[href]";
  private static final String ACTION_LINKS =
      "[data-method], [data-turbo-method], [data-confirm], [download]";
  private static final Pattern MAY_HAVE_SEARCH =
      Pattern.compile("(?i).*(?:search|explore|browse|find|catalog|docs).*");
  private static final Pattern SIGN_IN =
      Pattern.compile("(?i).*(?:(?:log|sign)[ _-]?(?:in|up)|register|create[ _-]?account).*");

  /** A link that stays on the site and changes nothing. */
  record Link(String label, WebUrl url, boolean noFollow) {}

  private Navigation() {}

  static Stream<Recipe> recipesOn(SitePage page) {
    return linksOn(page)
        .flatMap(
            link ->
                Links.stableUrlIfComplete(link.url, page.isStable())
                    .map(path -> recipeFor(page, link, path))
                    .stream());
  }

  private static Recipe recipeFor(SitePage page, Link link, String path) {
    return page.recipe("Open " + link.label, List.of(), path, List.of(Step.navigate(path)))
        .withWordings(List.of("open " + link.label, "go to the " + link.label + " page"));
  }

  /** The links to crawl next, starting with those likely to have a search form. */
  static List<WebUrl> pagesFrom(SitePage page) {
    if (!page.document().select("meta[name=robots][content~=(?i)nofollow|none]").isEmpty()) {
      return List.of();
    }
    return linksOn(page)
        .filter(
            link ->
                !link.noFollow
                    && Links.mayBePage(link.url)
                    && !SIGN_IN.matcher(link.label + link.url.requestTarget()).matches())
        .sorted(
            Comparator.comparing(
                link -> !MAY_HAVE_SEARCH.matcher(link.label + link.url.requestTarget()).matches()))
        .flatMap(link -> WebUrl.tryParse(Links.stableUrl(link.url, page.isStable())).stream())
        .toList();
  }

  private static Stream<Link> linksOn(SitePage page) {
    return page.document().select(MENUS).stream()
        .flatMap(anchor -> link(page, anchor).stream())
        .limit(MAX_LINKS);
  }

  private static Optional<Link> link(SitePage page, Element anchor) {
    String href = anchor.attr("href").strip();
    if (href.matches("|#(?!!?/).*") || anchor.is(ACTION_LINKS)) {
      return Optional.empty();
    }
    List<String> names =
        List.of(
            anchor.text(),
            anchor.attr("aria-label"),
            String.join(" ", anchor.select("img[alt]").eachAttr("alt")),
            anchor.attr("title"));
    return names.stream()
        .map(SitePage::cleanLabel)
        .filter(label -> label.codePoints().anyMatch(Character::isLetter))
        .findFirst()
        .flatMap(
            label ->
                page.resolve(href)
                    .filter(url -> !Links.mayWrite(url, String.join(" ", names)))
                    .map(url -> new Link(label, url, anchor.attr("rel").contains("nofollow"))));
  }
}
