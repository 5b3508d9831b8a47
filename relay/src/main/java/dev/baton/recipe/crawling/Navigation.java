package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Reads a page's navigation links. Each becomes a recipe, and may be crawled next. */
final class Navigation {
  private static final int MAX_LINKS = 60;
  private static final String MENUS =
      ":is(nav, header, [role=navigation], [role=menubar], #nav, #navbar, #navigation, #menu, .nav, .navbar, .menu) a[href]";
  private static final String ACTION_LINKS =
      "[data-method], [data-turbo-method], [data-confirm], [download]";
  private static final Pattern FILE_URL =
      Pattern.compile(
          "(?i)[^?]*\\.(?:pdf|zip|gz|tgz|exe|dmg|iso|png|jpe?g|gif|svg|webp|mp[34]|css|js|json|xml|rss|atom)(?:\\?.*)?");
  private static final Pattern MAY_HAVE_SEARCH =
      Pattern.compile("(?i).*(?:search|explore|browse|find|catalog|docs).*");
  private static final Pattern SIGN_IN =
      Pattern.compile("(?i).*(?:(?:log|sign)[ _-]?(?:in|up)|register|create[ _-]?account).*");

  /** A link that stays on the site and changes nothing. */
  private record Link(String label, WebUrl url, boolean noFollow) {
    boolean reads(Pattern words) {
      return words.matcher(label + url.requestTarget()).matches();
    }
  }

  private Navigation() {}

  static List<Recipe> recipesOn(SitePage page) {
    var recipes = new ArrayList<Recipe>();
    for (Link link : linksOn(page)) {
      var wordings = List.of("open " + link.label, "go to the " + link.label + " page");
      Links.stableUrlIfComplete(link.url, page.isStable())
          .ifPresent(
              url -> recipes.add(page.recipe("Open " + link.label, wordings, List.of(), url)));
    }
    return recipes;
  }

  /** The links to crawl next, starting with those likely to have a search form. */
  static List<WebUrl> pagesFrom(SitePage page) {
    if (!page.document().select("meta[name=robots][content~=(?i)nofollow|none]").isEmpty()) {
      return List.of();
    }
    return linksOn(page).stream()
        .filter(link -> !link.noFollow && !link.reads(SIGN_IN))
        .filter(link -> !FILE_URL.matcher(link.url.requestTarget()).matches())
        .sorted(Comparator.comparing(link -> !link.reads(MAY_HAVE_SEARCH)))
        .flatMap(link -> WebUrl.tryParse(Links.stableUrl(link.url, page.isStable())).stream())
        .toList();
  }

  private static List<Link> linksOn(SitePage page) {
    return page.document().select(MENUS).stream()
        .flatMap(anchor -> link(page, anchor).stream())
        .limit(MAX_LINKS)
        .toList();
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
    String label =
        names.stream()
            .map(SitePage::cleanLabel)
            .filter(name -> name.codePoints().anyMatch(Character::isLetter))
            .findFirst()
            .orElse("");
    return page.resolve(href)
        .filter(url -> !label.isEmpty() && !Links.mayWrite(url, String.join(" ", names)))
        .map(url -> new Link(label, url, anchor.attr("rel").contains("nofollow")));
  }
}
