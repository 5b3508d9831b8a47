package dev.baton.recipe.asking;

import dev.baton.protocol.AgentId;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.SiteInput;
import dev.baton.url.WebUrl;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one {@code ask} call. The task can hold private values, so none of this is
 * stored or logged.
 *
 * @param hint the part of the site that is meant; the whole site if the agent did not say
 * @param picked the recipe that the agent chose from the candidates of an earlier answer
 */
public record Question(
    AgentId agentId,
    long workspaceId,
    SiteInput site,
    String task,
    PathScope hint,
    @Nullable RecipeId picked) {
  /** Parses a pattern, path or URL, with or without the host. Defaults to the site's path. */
  public static PathScope hintOf(SiteInput site, @Nullable String scopeHint) {
    if (scopeHint == null || scopeHint.isBlank()) {
      return PathScope.parse(site.path());
    }
    PathScope given = PathScope.parse(scopeHint);
    boolean namesHost =
        given.depth() > 0
            && WebUrl.tryParse("http://" + given.segments().get(0))
                .map(RecipeSite::of)
                .filter(site.site()::equals)
                .isPresent();
    return namesHost ? new PathScope(given.segments().subList(1, given.depth())) : given;
  }

  /** Where a crawl starts: at the path in {@code site} or, if there is none, at the hint. */
  SiteInput crawlStart() {
    return PathScope.parse(site.path()).depth() > 0
        ? site
        : new SiteInput(site.site(), site.origins(), hint.pattern().replaceFirst("\\*$", ""));
  }

  @Override
  public String toString() {
    return "a question about " + site.site();
  }
}
