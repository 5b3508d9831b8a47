package dev.baton.tools;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Browser;
import dev.baton.access.Identity;
import dev.baton.access.IdentityResolver;
import dev.baton.access.Role;
import dev.baton.browsing.Page;
import dev.baton.browsing.PageStore;
import dev.baton.connection.CommandSender;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.running.Runner;
import dev.baton.url.WebUrl;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out from a call's arguments where it should run. This grants nothing, and a call that is
 * wrong runs where it arrived, for the dispatcher to refuse.
 */
public final class CallTargets {
  sealed interface Target {}

  /**
   * The relay that has this browser.
   *
   * @param waits whether the call waits for a browser that is reconnecting
   */
  record OnBrowser(BrowserId id, boolean waits) implements Target {}

  /** Any relay, but the same one for all calls with this key. */
  record ByKey(String key) implements Target {}

  private static final int MAX_CACHED_PAGES = 100_000;

  private final AccessStores access;
  private final PageStore pageStore;
  private final CommandSender commandSender;
  private final EnvelopeStore envelopes;
  private final RecipeStore recipes;
  private final Runner runner;

  /** A page never changes its browser. */
  private final Cache<PageId, Page> pages =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED_PAGES).build();

  public CallTargets(
      AccessStores access,
      PageStore pageStore,
      CommandSender commandSender,
      EnvelopeStore envelopes,
      RecipeStore recipes,
      Runner runner) {
    this.runner = runner;
    this.access = access;
    this.pageStore = pageStore;
    this.commandSender = commandSender;
    this.envelopes = envelopes;
    this.recipes = recipes;
  }

  Optional<Target> find(Tool tool, Agent agent, Map<String, ?> given) {
    try {
      if (tool.scope() == Tool.Scope.PAGE) {
        return browserOfPage(agent, given.get("page_id")).map(id -> new OnBrowser(id, true));
      }
      Arguments arguments = Arguments.read(tool.parameters(), given);
      return switch (tool.name()) {
        case "browser_open" -> browserOf(agent, arguments).map(id -> new OnBrowser(id, true));
        case "run_recipe" ->
            browserOfPage(agent, arguments.stringOrNull("page_id"))
                .or(() -> browserOfRecipe(agent, arguments))
                .map(id -> new OnBrowser(id, true));
        // Repeated requests are recognised where they meet, also while the browser is offline.
        case "browser_handoff" ->
            browserOfPage(agent, arguments.stringOrNull("page_id"))
                .or(() -> browserOf(agent, arguments))
                .map(
                    id ->
                        commandSender.isOnline(id)
                            ? new OnBrowser(id, false)
                            : new ByKey(id.value()));
        // Questions about a site share its crawl.
        case "ask" ->
            Optional.of(new ByKey(SiteInput.parse(arguments.string("site")).site().name()));
        default -> Optional.empty();
      };
    } catch (FailureException invalid) {
      return Optional.empty();
    }
  }

  private Optional<BrowserId> browserOfPage(Agent agent, @Nullable Object pageId) {
    if (!(pageId instanceof String text)) {
      return Optional.empty();
    }
    var id = new PageId(text);
    Page page = pages.getIfPresent(id);
    if (page == null || !page.agentId().equals(agent.id())) {
      page = pageStore.find(id).filter(found -> found.agentId().equals(agent.id())).orElse(null);
      if (page == null) {
        return Optional.empty();
      }
      pages.put(id, page);
    }
    return Optional.of(page.browserId());
  }

  private Optional<BrowserId> browserOf(Agent agent, Arguments arguments) {
    long workspaceId =
        arguments.number("in_workspace").map(Double::longValue).orElse(agent.homeWorkspace().id());
    agent.require(Role.VIEW, workspaceId);
    if (arguments.has("browser")) {
      return access.browsers().choose(workspaceId, arguments.string("browser")).map(Browser::id);
    }
    if (arguments.has("identity")) {
      return Optional.ofNullable(
          new IdentityResolver(access, workspaceId, null)
              .resolve(arguments.string("identity"), null)
              .browserId());
    }
    return browserFor(
        workspaceId, arguments.get("url", String.class).flatMap(WebUrl::tryParse).stream());
  }

  private Optional<BrowserId> browserOfRecipe(Agent agent, Arguments arguments) {
    if (arguments.has("envelope_id")) {
      return browserOfRun(agent, new EnvelopeId(arguments.string("envelope_id")));
    }
    var id = new RecipeId(arguments.get("recipe_id", String.class).orElse("").strip());
    return agent.workspaceIds().stream()
        .flatMap(workspaceId -> recipes.find(workspaceId, id).stream())
        .findFirst()
        .flatMap(
            stored ->
                envelopes
                    .findInUse(agent.id(), stored, false)
                    .flatMap(inUse -> browserOfRun(agent, inUse))
                    .or(() -> browserFor(stored.workspaceId(), originsOf(stored.recipe()))));
  }

  private Optional<BrowserId> browserOfRun(Agent agent, EnvelopeId id) {
    Envelope envelope = envelopes.getOwned(agent, id, Role.EDIT);
    return runner
        .findPageOfRun(envelope)
        .flatMap(page -> browserOfPage(agent, page.value()))
        .or(() -> browserFor(envelope.workspaceId(), originsOf(envelope.recipe())));
  }

  private static Stream<WebUrl> originsOf(Recipe recipe) {
    return SiteInput.parse(recipe.site().name()).origins().stream();
  }

  /** The browser of the identity that covers one of the URLs, or else the workspace's only one. */
  private Optional<BrowserId> browserFor(long workspaceId, Stream<WebUrl> urls) {
    var resolver = new IdentityResolver(access, workspaceId, null);
    return urls.flatMap(url -> resolver.findCovering(url).stream())
        .findFirst()
        .map(Identity::browserId)
        .or(() -> access.browsers().choose(workspaceId, null).map(Browser::id));
  }
}
