package dev.baton.recipe.learning;

import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stores a page's journal, read from the browser, as a recipe. The journal is not stored. */
public record RecipeSaver(PageService pageService, RecipeStore store) {
  public CompletableFuture<StoredRecipe> save(
      Caller caller, AuthorizedPage page, String task, Map<String, String> given) {
    if (task.isBlank()) {
      throw FailureException.invalid("task says in words what was done.");
    }
    if (!given.keySet().stream().allMatch(Template::isName)) {
      throw FailureException.invalid("A parameter's name is made of letters, digits and _.");
    }
    return pageService
        .run(caller, page, new RecipeCommand.ReadJournal(page.id(), task))
        .thenCompose(
            input -> {
              List<Journal.Entry> entries = input.journal().entries();
              if (!input.journal().whole()) {
                throw new FailureException(
                    ErrorCode.TOO_LARGE,
                    "More was done on this page than its journal holds. Do the task on a new page, and save that.");
              }
              StoredRecipe saved =
                  saveWithScope(
                      page.identity().workspaceId(), RecipeLearner.recipeOf(input, given));
              long through = entries.get(entries.size() - 1).at();
              return pageService
                  .run(caller, page, new RecipeCommand.MarkSaved(page.id(), through))
                  .handle((marked, error) -> saved);
            });
  }

  /**
   * If a working recipe has the same task in another part of the site, both are kept and each gets
   * its own scope: searching the docs does not replace searching the blog.
   */
  private StoredRecipe saveWithScope(long workspaceId, Recipe recipe) {
    Recipe scoped = recipe.withScope(sectionOf(recipe));
    if (scoped.scope().depth() == 0) {
      return store.save(workspaceId, recipe, RecipeHealth.UNPROVEN);
    }
    Optional<StoredRecipe> elsewhere =
        store
            .findSameTask(workspaceId, recipe)
            .filter(other -> other.failures() == 0 && other.health() != RecipeHealth.STALE)
            .filter(other -> sectionOf(other.recipe()).depth() > 0)
            .filter(other -> !sectionOf(other.recipe()).equals(scoped.scope()));
    elsewhere.ifPresent(
        other ->
            store.revise(
                other, other.recipe().withScope(sectionOf(other.recipe())), other.health()));
    boolean isSplit =
        store.listOn(workspaceId, recipe.site()).stream()
            .map(StoredRecipe::recipe)
            .anyMatch(other -> other.scope().depth() > 0 && other.title().equals(recipe.title()));
    return store.save(
        workspaceId, isSplit || elsewhere.isPresent() ? scoped : recipe, RecipeHealth.UNPROVEN);
  }

  /** The first folder of the start URL if the recipe also ends there; else the whole site. */
  private static PathScope sectionOf(Recipe recipe) {
    PathScope start = PathScope.parse(recipe.steps().get(0).url());
    if (start.depth() == 0 || start.segments().get(0).contains(".") || recipe.lastPage() == null) {
      return PathScope.WHOLE_SITE;
    }
    var part = new PathScope(start.segments().subList(0, 1));
    return part.contains(PathScope.parse(recipe.lastPage().url())) ? part : PathScope.WHOLE_SITE;
  }
}
