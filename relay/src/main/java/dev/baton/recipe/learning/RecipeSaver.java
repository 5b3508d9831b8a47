package dev.baton.recipe.learning;

import static java.util.Objects.requireNonNullElse;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Recipe.Source;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Learns a recipe and stores it. The journal is not stored. */
public record RecipeSaver(PageService pageService, RecipeStore store) {
  /** A stored recipe, and what its teacher should check. */
  public record Saved(StoredRecipe stored, Learned learned) {}

  /**
   * Saves what an agent did on a page. With any of {@code given}, more wordings or {@code skip}, it
   * may be the work of the page's last save, whose recipe is then replaced.
   */
  public CompletableFuture<Saved> save(
      Caller caller,
      AuthorizedPage page,
      String task,
      List<String> wordings,
      Map<String, String> given,
      Set<Integer> skip) {
    if (task.isBlank()) {
      throw FailureException.invalid("task says in words what was done.");
    }
    if (!given.keySet().stream().allMatch(Template::isName)) {
      throw FailureException.invalid("A parameter's name is made of letters, digits and _.");
    }
    boolean mayCorrect = !(wordings.isEmpty() && given.isEmpty() && skip.isEmpty());
    return pageService
        .run(caller, page, new RecipeCommand.ReadJournal(page.id(), task, wordings, mayCorrect))
        .thenCompose(input -> saveAndMark(caller, page, input, given, skip));
  }

  private CompletableFuture<Saved> saveAndMark(
      Caller caller,
      AuthorizedPage page,
      RecipeCommand.LearningInput input,
      Map<String, String> given,
      Set<Integer> skip) {
    List<Journal.Entry> entries = input.journal().entries();
    if (!input.journal().whole()) {
      throw new FailureException(
          ErrorCode.TOO_LARGE,
          "More was done on this page than its journal holds. Do the task on a new page, and save that.");
    }
    // An older extension does not mask the other wordings, so they are not used.
    var texts = new ArrayList<>(List.of(input.task()));
    texts.addAll(requireNonNullElse(input.wordings(), List.of()));
    var lesson =
        new Lesson(Source.LEARNED, entries, input.typedBefore(), texts, given, Set.of(), skip);
    long workspaceId = page.identity().workspaceId();
    Saved saved =
        save(workspaceId, lesson, input.offersSignIn(), caller.agentId(), input.savedAs());
    long through = entries.get(entries.size() - 1).at();
    var mark = new RecipeCommand.MarkSaved(page.id(), through, saved.stored().id().value());
    return pageService.run(caller, page, mark).handle((marked, error) -> saved);
  }

  /**
   * Learns and stores a lesson.
   *
   * @param offersSignIn whether the last page offered a sign-in
   * @param agentId the teacher; null for a person
   * @param corrects the recipe that the agent made of the same work before
   */
  public Saved save(
      long workspaceId,
      Lesson lesson,
      boolean offersSignIn,
      @Nullable AgentId agentId,
      @Nullable String corrects) {
    Learned learned = RecipeLearner.learn(lesson);
    LastPage last = learned.recipe().lastPage();
    Recipe recipe =
        learned.recipe().withLastPage(last == null ? null : last.withSignedIn(!offersSignIn));
    StoredRecipe stored = saveWithScope(workspaceId, withEarlierWordings(workspaceId, recipe));
    store.setSavedBy(stored, agentId);
    if (corrects != null && agentId != null && !corrects.equals(stored.id().value())) {
      store
          .find(workspaceId, new RecipeId(corrects))
          .ifPresent(first -> store.withdraw(first, agentId));
    }
    return new Saved(stored, learned);
  }

  private Recipe withEarlierWordings(long workspaceId, Recipe recipe) {
    return store
        .findSameTask(workspaceId, recipe)
        .map(StoredRecipe::recipe)
        .filter(earlier -> earlier.parameterNames().equals(recipe.parameterNames()))
        .map(earlier -> recipe.withMoreWordings(earlier.wordings()))
        .orElse(recipe);
  }

  /** Fails with {@code forbidden} unless the agent saved the recipe's latest version. */
  public void withdraw(Agent agent, RecipeId id) {
    StoredRecipe stored =
        agent.workspaceIds().stream()
            .flatMap(workspaceId -> store.find(workspaceId, id).stream())
            .findFirst()
            .orElse(null);
    if (stored == null) {
      throw new FailureException(
          ErrorCode.ENVELOPE_NOT_FOUND, "Your workspaces have no such recipe.");
    }
    agent.require(Role.EDIT, stored.workspaceId());
    if (!store.withdraw(stored, agent.id())) {
      throw new FailureException(
          ErrorCode.FORBIDDEN, "You did not save this recipe, so only the operator can remove it.");
    }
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
    if (elsewhere.isPresent()) {
      Recipe other = elsewhere.get().recipe();
      store.revise(elsewhere.get(), other.withScope(sectionOf(other)), elsewhere.get().health());
    }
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
