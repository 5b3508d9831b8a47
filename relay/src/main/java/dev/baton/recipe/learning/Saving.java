package dev.baton.recipe.learning;

import dev.baton.access.FailureException;
import dev.baton.browsing.Browsing;
import dev.baton.browsing.OwnPage;
import dev.baton.connection.Caller;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Health;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.Scope;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Saves what an agent did on a page. The journal passes through memory only. */
public record Saving(Browsing browsing, RecipeStore store) {
  public CompletableFuture<StoredRecipe> save(
      Caller caller, OwnPage page, String task, Map<String, String> given) {
    if (task.isBlank()) {
      throw FailureException.invalid("task says in words what was done.");
    }
    if (!given.keySet().stream().allMatch(Template::isName)) {
      throw FailureException.invalid("A parameter's name is made of letters, digits and _.");
    }
    return browsing
        .run(caller, page, new RecipeCommand.ReadJournal(page.id(), task))
        .thenCompose(
            lesson -> {
              List<Journal.Entry> entries = lesson.journal().entries();
              if (!lesson.journal().whole()) {
                throw new FailureException(
                    ErrorCode.TOO_LARGE,
                    "More was done on this page than its journal holds. Do the task on a new page, and save that.");
              }
              StoredRecipe saved =
                  keep(page.identity().workspaceId(), Learning.recipeOf(lesson, given));
              long through = entries.get(entries.size() - 1).at();
              return browsing
                  .run(caller, page, new RecipeCommand.MarkSaved(page.id(), through))
                  .handle((marked, error) -> saved);
            });
  }

  /**
   * The same task in another part of the site, while the first recipe still works, is another
   * recipe: searching the docs does not replace searching the blog.
   */
  private StoredRecipe keep(long workspaceId, Recipe recipe) {
    Recipe scoped = recipe.withScope(partOf(recipe));
    if (scoped.scope().depth() == 0) {
      return store.save(workspaceId, recipe, Health.UNPROVEN);
    }
    Optional<StoredRecipe> elsewhere =
        store
            .sameTask(workspaceId, recipe)
            .filter(other -> other.failures() == 0 && other.health() != Health.STALE)
            .filter(other -> partOf(other.recipe()).depth() > 0)
            .filter(other -> !partOf(other.recipe()).equals(scoped.scope()));
    elsewhere.ifPresent(
        other ->
            store.revise(other, other.recipe().withScope(partOf(other.recipe())), other.health()));
    boolean isSplit =
        store.on(workspaceId, recipe.site()).stream()
            .map(StoredRecipe::recipe)
            .anyMatch(other -> other.scope().depth() > 0 && other.title().equals(recipe.title()));
    return store.save(
        workspaceId, isSplit || elsewhere.isPresent() ? scoped : recipe, Health.UNPROVEN);
  }

  /** The first folder of the address where a recipe starts, if it ends there too. */
  private static Scope partOf(Recipe recipe) {
    Scope start = Scope.parse(recipe.steps().get(0).url());
    if (start.depth() == 0 || start.segments().get(0).contains(".") || recipe.lastPage() == null) {
      return Scope.WHOLE_SITE;
    }
    var part = new Scope(start.segments().subList(0, 1));
    return part.contains(Scope.parse(recipe.lastPage().url())) ? part : Scope.WHOLE_SITE;
  }
}
