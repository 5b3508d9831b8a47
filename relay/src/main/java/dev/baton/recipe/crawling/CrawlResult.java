package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import java.util.List;

/**
 * The result of a crawl.
 *
 * @param obstacle why no page could be read, as a clause about the site; else empty
 */
public record CrawlResult(int pages, List<Recipe> recipes, String obstacle) {
  static CrawlResult failed(String obstacle) {
    return new CrawlResult(0, List.of(), obstacle);
  }
}
