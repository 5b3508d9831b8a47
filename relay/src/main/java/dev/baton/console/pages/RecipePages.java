package dev.baton.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.UrlEscapers;
import com.google.common.primitives.Ints;
import dev.baton.access.Workspace;
import dev.baton.admin.RecipeAdmin;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.CrawlResult;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.files.RecipeImport;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.LongFunction;

/** The console's pages for recipes: list, steps, versions, health, import, export and crawl. */
public final class RecipePages implements Routes {
  /** A recipe's latest version. */
  public record Row(StoredRecipe stored, String workspace) {
    public String path() {
      return "/recipes/%d/%s"
          .formatted(
              stored.workspaceId(),
              UrlEscapers.urlPathSegmentEscaper().escape(stored.id().value()));
    }
  }

  /**
   * One version of a recipe, and the recipe's recent version numbers, newest first.
   *
   * @param listQuery of the list that the operator came from, or empty
   */
  public record Version(
      Row latest, int number, Recipe recipe, List<Integer> numbers, String listQuery) {
    public String pathOf(int version) {
      return latest.path() + (listQuery.isEmpty() ? "?" : listQuery + "&") + "version=" + version;
    }

    public boolean isLatest() {
      return number == latest.stored.version();
    }
  }

  private static final int VERSIONS_SHOWN = 30;

  private final ConsoleServices services;
  private final RecipeStore store;
  private final LongFunction<RecipeAdmin> adminForWorkspace;
  private final Crawler crawler;

  RecipePages(
      ConsoleServices services,
      RecipeStore store,
      LongFunction<RecipeAdmin> adminForWorkspace,
      Crawler crawler) {
    this.services = services;
    this.store = store;
    this.adminForWorkspace = adminForWorkspace;
    this.crawler = crawler;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/recipes", services.guard().requireSignIn(this::showAll));
    routes.post("/recipes/import", services.guard().formAction(this::importFile));
    routes.post("/recipes/export", services.guard().requireSignIn(this::export));
    routes.post("/recipes/crawl", services.guard().formAction(this::crawl));
    routes.get("/recipes/{workspace}/{id}", services.guard().requireSignIn(this::showOne));
    routes.post("/recipes/{workspace}/{id}/remove", services.guard().formAction(this::remove));
    routes.post(
        "/recipes/{workspace}/{id}/steps/{step}/mark-safe",
        services.guard().formAction(request -> setStepSafe(request, true)));
    routes.post(
        "/recipes/{workspace}/{id}/steps/{step}/unmark-safe",
        services.guard().formAction(request -> setStepSafe(request, false)));
    routes.post(
        "/recipes/{workspace}/{id}/export", services.guard().requireSignIn(this::exportOne));
  }

  ListResult<Row> list(Filter filter) {
    return services.lists().page(RecipeStore.LIST, filter, RecipeSearch::termOf, this::rowOf);
  }

  private void showAll(OperatorRequest request) {
    request.show(
        "console/recipes.jte",
        new ListPage<>(list(services.filterOf(request)), services.workspaceChoices()));
  }

  private Row rowOf(String id, long workspaceId) {
    return new Row(
        adminForWorkspace.apply(workspaceId).get(id), services.workspaceName(workspaceId));
  }

  private Row requestedRow(OperatorRequest request) {
    Workspace workspace = services.workspace(request.context().pathParam("workspace"));
    return rowOf(request.context().pathParam("id"), workspace.id());
  }

  private void showOne(OperatorRequest request) {
    Row row = requestedRow(request);
    StoredRecipe latest = row.stored;
    int number =
        FormFields.nonEmpty(request.query("version"))
            .map(text -> Ints.saturatedCast(FormFields.parseNumber(text)))
            .orElse(latest.version());
    Recipe recipe =
        store
            .version(latest.workspaceId(), latest.id(), number)
            .orElseThrow(() -> FailureException.invalid("The recipe has no such version."));
    List<Integer> numbers = store.versions(latest.workspaceId(), latest.id(), VERSIONS_SHOWN);
    String listQuery =
        FormFields.buildQuery(
            "q",
            request.query("q"),
            "workspace",
            request.query("workspace"),
            "page",
            request.query("page"));
    request.show(
        "console/recipe.jte",
        new Version(row, number, recipe, numbers, listQuery.equals("?") ? "" : listQuery));
  }

  private Notice remove(OperatorRequest request) {
    StoredRecipe stored = requestedRow(request).stored;
    adminForWorkspace.apply(stored.workspaceId()).remove(stored);
    return new Notice.Done("Removed the recipe “" + stored.recipe().title() + "”.");
  }

  private Notice setStepSafe(OperatorRequest request, boolean safe) {
    StoredRecipe stored = requestedRow(request).stored;
    if (FormFields.parseNumber(request.field("version")) != stored.version()) {
      throw RecipeAdmin.versionConflict();
    }
    int step = Ints.saturatedCast(FormFields.parseNumber(request.context().pathParam("step")));
    adminForWorkspace.apply(stored.workspaceId()).setSafe(stored, step, safe);
    String result = safe ? "now runs without the person" : "needs the person again";
    return new Notice.Done("Step " + step + " " + result + ".");
  }

  private Notice importFile(OperatorRequest request) {
    UploadedFile file = request.context().uploadedFile("file");
    if (file == null || file.filename().isEmpty()) {
      throw FailureException.invalid("Choose a file to import.");
    }
    try (InputStream content = file.content()) {
      RecipeImport.Report report = adminFor(request).importFile(file.filename(), content);
      return new Notice.Done(RecipeAdmin.summaryOf(report));
    } catch (IOException e) {
      throw RecipeAdmin.importFailure(file.filename(), "it cannot be read");
    }
  }

  private void export(OperatorRequest request) {
    String site = FormFields.nonEmpty(request.field("site")).orElse(null);
    try {
      RecipeAdmin recipeAdmin = adminFor(request);
      recipeAdmin.requireAny(site);
      recipeAdmin.export(site, startDownload(request, "baton-recipes.json"));
    } catch (FailureException refused) {
      request.refuse(refused);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void exportOne(OperatorRequest request) {
    StoredRecipe stored = requestedRow(request).stored;
    try {
      adminForWorkspace
          .apply(stored.workspaceId())
          .export(stored, startDownload(request, stored.id() + ".json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Writer startDownload(OperatorRequest request, String name) {
    return new OutputStreamWriter(
        request
            .context()
            .contentType("application/json")
            .header("Content-Disposition", "attachment; filename=" + name)
            .outputStream(),
        UTF_8);
  }

  private Notice crawl(OperatorRequest request) {
    CrawlResult result = adminFor(request).crawl(crawler, SiteInput.parse(request.field("site")));
    return new Notice.Done(
        "Read %d pages and found %d recipes.".formatted(result.pages(), result.recipes().size()));
  }

  private RecipeAdmin adminFor(OperatorRequest request) {
    return adminForWorkspace.apply(services.workspace(request.field("workspace")).id());
  }
}
