package dev.baton.admin;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.CrawlResult;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.files.RecipeExport;
import dev.baton.recipe.files.RecipeFile;
import dev.baton.recipe.files.RecipeImport;
import dev.baton.store.Database;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies and audits the operator's changes to one workspace's recipes, for the command line and
 * the console.
 */
public final class RecipeAdmin {
  private static final int MAX_WARNINGS_SHOWN = 50;

  private final RecipeStore store;
  private final Audit audit;
  private final Actor actor;
  private final long workspaceId;
  private final Clock clock;

  public RecipeAdmin(Database database, Audit audit, Actor actor, long workspaceId, Clock clock) {
    this.store = new RecipeStore(database, clock);
    this.audit = audit;
    this.actor = actor;
    this.workspaceId = workspaceId;
    this.clock = clock;
  }

  public StoredRecipe get(String id) {
    return store
        .find(workspaceId, new RecipeId(id.strip()))
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "This workspace has no recipe " + id + ". See: baton recipes list"));
  }

  /** The recipes of a site, or all recipes if {@code site} is null. */
  public List<StoredRecipe> list(@Nullable String site) {
    return site == null
        ? store.listAll(workspaceId)
        : store.listOn(workspaceId, RecipeSite.parse(site));
  }

  /** Writes the recipes of a site, or all, and returns their count. */
  public int export(@Nullable String site, Writer out) throws IOException {
    RecipeSite only = site == null ? null : RecipeSite.parse(site);
    if (site != null) {
      requireAny(site);
    }
    var export = new RecipeExport(out);
    store.forEach(workspaceId, only, export::add);
    int count = export.finish();
    record("recipes.export", only == null ? null : only.name(), count + " recipes");
    return count;
  }

  public void export(StoredRecipe stored, Writer out) throws IOException {
    var export = new RecipeExport(out);
    export.add(stored);
    export.finish();
    record("recipes.export", stored.id().value(), null);
  }

  /** Throws if there is no recipe, so that an export never writes an empty file. */
  public void requireAny(@Nullable String site) {
    RecipeSite only = site == null ? null : RecipeSite.parse(site);
    if (!store.hasAny(workspaceId, only)) {
      throw FailureException.invalid(
          "This workspace has no recipe%s, so nothing was exported."
              .formatted(only == null ? "" : " for " + only));
    }
  }

  /** Fails, naming the file, if nothing in it can be used. */
  public RecipeImport.Report importFile(String file, InputStream content) {
    var run = new RecipeImport(store, workspaceId, clock);
    try {
      RecipeFile.read(content, run::add);
    } catch (FailureException bad) {
      throw importFailure(file, bad.failure().message());
    } catch (IOException e) {
      throw importFailure(file, "it cannot be read");
    }
    RecipeImport.Report report = run.finish();
    if (report.imported() == 0 && report.skipped() > 0) {
      throw importFailure(
          file,
          report.reasons().stream()
              .limit(5)
              .map(skipped -> skipped.first() + ": " + skipped.reason())
              .collect(joining("; ")));
    }
    record("recipes.import", null, countsOf(report));
    return report;
  }

  private static String countsOf(RecipeImport.Report report) {
    return "Added %d, updated %d, unchanged %d, skipped %d"
        .formatted(report.added(), report.updated(), report.unchanged(), report.skipped());
  }

  public static String summaryOf(RecipeImport.Report report) {
    var text = new StringBuilder(countsOf(report) + ".");
    for (RecipeImport.Skipped each : report.reasons()) {
      text.append("\n%6d  %s (first: %s)".formatted(each.count(), each.reason(), each.first()));
    }
    for (RecipeImport.Warning each : Iterables.limit(report.warnings(), MAX_WARNINGS_SHOWN)) {
      text.append("\nWarning for " + each.place() + ": " + each.message());
    }
    int hidden = report.warnings().size() - MAX_WARNINGS_SHOWN;
    return text
        + (hidden > 0 ? "\nAnd " + hidden + " more; baton recipes import --json lists all." : "");
  }

  /**
   * {@code why} may quote the file, so control characters are removed before they reach a terminal.
   */
  public static FailureException importFailure(String file, String why) {
    return FailureException.invalid(
        file + ": " + why.replaceAll("\\p{Cc}", " ") + ". Nothing was imported.");
  }

  public void remove(StoredRecipe stored) {
    store.remove(workspaceId, stored.id());
    record("recipes.remove", stored.id().value(), null);
  }

  /**
   * Clears the irreversible mark of a step, counted from 1, in the version that the operator saw.
   * If {@code safe} is false, undoes that, so that the step needs the person again.
   */
  public StoredRecipe setSafe(StoredRecipe seen, int number, boolean safe) {
    List<Step> steps = seen.recipe().steps();
    Step step = number >= 1 && number <= steps.size() ? steps.get(number - 1) : null;
    if (step == null || !(safe ? step.irreversible() : step.safe())) {
      throw FailureException.invalid(
          "Step %d is not %s. Steps count from 1; see: baton recipes show %s"
              .formatted(number, safe ? "an irreversible step" : "marked safe", seen.id()));
    }
    Step marked = safe ? step.markedSafe() : step.markedIrreversible();
    StoredRecipe revised =
        store
            .revise(seen, seen.recipe().withStep(number - 1, marked), seen.health())
            .orElseThrow(RecipeAdmin::versionConflict);
    record(safe ? "recipes.mark_safe" : "recipes.unmark_safe", seen.id().value(), "step " + number);
    return revised;
  }

  public static FailureException versionConflict() {
    return FailureException.invalid("The recipe has changed meanwhile. Look at its steps again.");
  }

  /** Waits for the crawl, and fails if it could read no page. */
  public CrawlResult crawl(Crawler crawler, SiteInput start) {
    var crawl = crawler.crawlAll(workspaceId, start);
    if (crawl.isEmpty()) {
      throw new FailureException(
          ErrorCode.RATE_LIMITED, "The crawler is busy. Try again in a minute.");
    }
    CrawlResult result = crawl.get().join();
    String counts = "%d pages, %d recipes".formatted(result.pages(), result.recipes().size());
    record("recipes.crawl", start.site().name(), counts);
    if (result.pages() == 0) {
      throw FailureException.invalid(
          "Cannot crawl " + start.site() + ": " + result.obstacle() + ".");
    }
    return result;
  }

  private void record(String action, @Nullable String subject, @Nullable String detail) {
    audit.record(
        AuditEvent.of(actor, action)
            .withWorkspace(workspaceId)
            .withSubject(subject)
            .withDetail(detail));
  }
}
