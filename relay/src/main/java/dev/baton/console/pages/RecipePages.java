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

/** The recipes, with their steps, versions and health. */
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
   * One version of a recipe, and the numbers of its latest ones, the newest first.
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
  private final LongFunction<RecipeAdmin> shelves;
  private final Crawler crawler;

  RecipePages(
      ConsoleServices services,
      RecipeStore store,
      LongFunction<RecipeAdmin> shelves,
      Crawler crawler) {
    this.services = services;
    this.store = store;
    this.shelves = shelves;
    this.crawler = crawler;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/recipes", services.guard().signedIn(this::showAll));
    routes.post("/recipes/import", services.guard().acting(this::importFile));
    routes.post("/recipes/export", services.guard().signedIn(this::export));
    routes.post("/recipes/crawl", services.guard().acting(this::crawl));
    routes.get("/recipes/{workspace}/{id}", services.guard().signedIn(this::showOne));
    routes.post("/recipes/{workspace}/{id}/remove", services.guard().acting(this::remove));
    routes.post(
        "/recipes/{workspace}/{id}/steps/{step}/mark-safe",
        services.guard().acting(request -> mark(request, true)));
    routes.post(
        "/recipes/{workspace}/{id}/steps/{step}/unmark-safe",
        services.guard().acting(request -> mark(request, false)));
    routes.post("/recipes/{workspace}/{id}/export", services.guard().signedIn(this::exportOne));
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
    return new Row(shelves.apply(workspaceId).named(id), services.workspaceName(workspaceId));
  }

  private Row rowIn(OperatorRequest request) {
    Workspace workspace = services.workspace(request.context().pathParam("workspace"));
    return rowOf(request.context().pathParam("id"), workspace.id());
  }

  private void showOne(OperatorRequest request) {
    Row row = rowIn(request);
    StoredRecipe latest = row.stored;
    int number =
        FormFields.given(request.query("version"))
            .map(text -> Ints.saturatedCast(FormFields.number(text)))
            .orElse(latest.version());
    Recipe recipe =
        store
            .version(latest.workspaceId(), latest.id(), number)
            .orElseThrow(() -> FailureException.invalid("The recipe has no such version."));
    List<Integer> numbers = store.versions(latest.workspaceId(), latest.id(), VERSIONS_SHOWN);
    String listQuery =
        FormFields.query(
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
    StoredRecipe stored = rowIn(request).stored;
    shelves.apply(stored.workspaceId()).remove(stored);
    return new Notice.Done("Removed the recipe “" + stored.recipe().title() + "”.");
  }

  private Notice mark(OperatorRequest request, boolean safe) {
    StoredRecipe stored = rowIn(request).stored;
    if (FormFields.number(request.field("version")) != stored.version()) {
      throw RecipeAdmin.changedMeanwhile();
    }
    int step = Ints.saturatedCast(FormFields.number(request.context().pathParam("step")));
    RecipeAdmin recipeAdmin = shelves.apply(stored.workspaceId());
    if (!safe) {
      recipeAdmin.unmarkSafe(stored, step);
      return new Notice.Done("Step " + step + " needs the person again.");
    }
    recipeAdmin.markSafe(stored, step);
    return new Notice.Done("Step " + step + " now runs without the person.");
  }

  private Notice importFile(OperatorRequest request) {
    UploadedFile file = request.context().uploadedFile("file");
    if (file == null || file.filename().isEmpty()) {
      throw FailureException.invalid("Choose a file to import.");
    }
    try (InputStream content = file.content()) {
      RecipeImport.Report report = shelfIn(request).importFile(file.filename(), content);
      return new Notice.Done(RecipeAdmin.summaryOf(report));
    } catch (IOException e) {
      throw RecipeAdmin.notImported(file.filename(), "it cannot be read");
    }
  }

  private void export(OperatorRequest request) {
    String site = FormFields.given(request.field("site")).orElse(null);
    try {
      RecipeAdmin recipeAdmin = shelfIn(request);
      recipeAdmin.requireAny(site);
      recipeAdmin.export(site, download(request, "baton-recipes.json"));
    } catch (FailureException refused) {
      request.refuse(refused);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void exportOne(OperatorRequest request) {
    StoredRecipe stored = rowIn(request).stored;
    try {
      shelves.apply(stored.workspaceId()).export(stored, download(request, stored.id() + ".json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Writer download(OperatorRequest request, String name) {
    return new OutputStreamWriter(
        request
            .context()
            .contentType("application/json")
            .header("Content-Disposition", "attachment; filename=" + name)
            .outputStream(),
        UTF_8);
  }

  private Notice crawl(OperatorRequest request) {
    CrawlResult result = shelfIn(request).crawl(crawler, SiteInput.parse(request.field("site")));
    return new Notice.Done(
        "Read %d pages and found %d recipes.".formatted(result.pages(), result.recipes().size()));
  }

  private RecipeAdmin shelfIn(OperatorRequest request) {
    return shelves.apply(services.workspace(request.field("workspace")).id());
  }
}
