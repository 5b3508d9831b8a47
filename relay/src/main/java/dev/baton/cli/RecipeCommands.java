package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.FailureException;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.Deed;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.TypedSite;
import dev.baton.recipe.crawling.CrawlResult;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.files.BatonFormat;
import dev.baton.recipe.files.Entry;
import dev.baton.recipe.files.Import;
import dev.baton.recipe.files.RecipeFile;
import dev.baton.store.Database;
import dev.baton.time.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code baton recipes}. Each command works on one workspace, {@code default} unless another is
 * named.
 */
@CommandLine.Command(
    name = "recipes",
    description = "Import, export, inspect and crawl recipes.",
    subcommands = EvalCommand.class)
final class RecipeCommands {
  /** One workspace's recipes. */
  private record Shelf(Database database, Audit audit, RecipeStore store, long workspaceId) {
    void did(String action, @Nullable String subject) {
      audit.record(Deed.of(Actor.COMMAND_LINE, action).in(workspaceId).on(subject));
    }

    StoredRecipe named(String id) {
      return store
          .find(workspaceId, new RecipeId(id.strip()))
          .orElseThrow(
              () ->
                  FailureException.invalid(
                      "This workspace has no recipe " + id + ". See: baton recipes list"));
    }

    List<StoredRecipe> on(@Nullable String site) {
      return site == null ? store.all(workspaceId) : store.on(workspaceId, RecipeSite.parse(site));
    }
  }

  final Shell shell;

  RecipeCommands(Shell shell) {
    this.shell = shell;
  }

  private void in(WorkspaceOption workspace, Consumer<Shelf> work) {
    shell.administer(
        admin ->
            work.accept(
                new Shelf(
                    admin.database(),
                    admin.audit(),
                    new RecipeStore(admin.database(), shell.clock),
                    workspace.in(admin.access()).id())));
  }

  @CommandLine.Command(
      name = "import",
      description = "Import Baton's JSON, a Chrome DevTools Recorder recording, or a bangs list.")
  void importFile(@Parameters(paramLabel = "FILE") Path file, @Mixin WorkspaceOption workspace) {
    List<Entry> entries = read(file);
    in(
        workspace,
        shelf -> {
          Import.Report report = Import.of(entries, shelf.store, shelf.workspaceId, shell.clock);
          if (report.imported() == 0 && report.skipped() > 0) {
            throw notImported(
                file,
                report.reasons().stream()
                    .limit(5)
                    .map(skipped -> skipped.first() + ": " + skipped.reason())
                    .collect(joining("; ")));
          }
          shelf.did("recipes.import", null);
          shell.print(report, RecipeText.of(report));
        });
  }

  private static List<Entry> read(Path file) {
    try (InputStream content = Files.newInputStream(file)) {
      return RecipeFile.read(content.readNBytes(RecipeFile.MAX_BYTES + 1));
    } catch (IOException e) {
      throw notImported(
          file, e instanceof NoSuchFileException ? "there is no such file" : "it cannot be read");
    } catch (FailureException bad) {
      throw notImported(file, bad.failure().message());
    }
  }

  private static FailureException notImported(Path file, String why) {
    return FailureException.invalid(
        file + ": " + RecipeText.printable(why) + ". Nothing was imported.");
  }

  @CommandLine.Command(description = "Write the recipes as Baton's JSON.")
  void export(
      @Parameters(paramLabel = "FILE", arity = "0..1", description = "Default: standard output.")
          @Nullable Path file,
      @Option(names = "--site", paramLabel = "SITE", description = "Only this site's.")
          @Nullable String site,
      @Mixin WorkspaceOption workspace) {
    in(
        workspace,
        shelf -> {
          List<StoredRecipe> recipes = shelf.on(site);
          shelf.did("recipes.export", null);
          if (file == null || file.toString().equals("-")) {
            shell.printAsItIs(BatonFormat.write(recipes));
            return;
          }
          try {
            Files.writeString(file, BatonFormat.write(recipes));
          } catch (IOException e) {
            throw FailureException.invalid(
                "Cannot write " + file + ". Check that its folder exists and can be written to.");
          }
          shell.print(
              Map.of("exported", recipes.size()),
              "Wrote " + recipes.size() + " recipes to " + file + ".");
        });
  }

  @CommandLine.Command(description = "List the recipes.")
  void list(
      @Parameters(paramLabel = "SITE", arity = "0..1", description = "Only this site's.")
          @Nullable String site,
      @Mixin WorkspaceOption workspace) {
    in(
        workspace,
        shelf ->
            shell.printTable(
                shelf.on(site).stream().map(RecipeCommands::row).toList(),
                "No recipes. Agents save them, or: " + shell.command("recipes import FILE")));
  }

  private static Map<String, ?> row(StoredRecipe stored) {
    return ImmutableMap.of(
        "id", stored.id(),
        "site", stored.recipe().site(),
        "scope", stored.recipe().scope(),
        "source", stored.recipe().source(),
        "health", stored.health(),
        "version", stored.version(),
        "title", RecipeText.printable(stored.recipe().title()));
  }

  @CommandLine.Command(description = "Show a recipe and its steps.")
  void show(@Parameters(paramLabel = "ID") String id, @Mixin WorkspaceOption workspace) {
    in(workspace, shelf -> print(shelf.named(id)));
  }

  private void print(StoredRecipe stored) {
    shell.print(BatonFormat.write(stored), RecipeText.of(stored));
  }

  @CommandLine.Command(description = "Remove a recipe, with all its versions.")
  void remove(@Parameters(paramLabel = "ID") String id, @Mixin WorkspaceOption workspace) {
    in(
        workspace,
        shelf -> {
          RecipeId recipe = shelf.named(id).id();
          boolean removed = shelf.store.remove(shelf.workspaceId, recipe);
          shelf.did("recipes.remove", recipe.value());
          shell.print(Map.of("removed", removed), "Removed the recipe " + id + ".");
        });
  }

  @CommandLine.Command(
      name = "mark-safe",
      description = "Clear a step's irreversible mark, so that it runs without the person.")
  void markSafe(
      @Parameters(paramLabel = "ID") String id,
      @Parameters(paramLabel = "STEP", description = "Its number in show, from 1.") int number,
      @Mixin WorkspaceOption workspace) {
    in(
        workspace,
        shelf -> {
          StoredRecipe revised =
              shelf.database.transaction(() -> cleared(shelf, shelf.named(id), number));
          shelf.did("recipes.mark_safe", revised.id().value());
          print(revised);
        });
  }

  private static StoredRecipe cleared(Shelf shelf, StoredRecipe stored, int number) {
    List<Step> steps = stored.recipe().steps();
    if (number < 1 || number > steps.size() || !steps.get(number - 1).irreversible()) {
      throw FailureException.invalid(
          "Step %d is not an irreversible step. Steps count from 1; see: baton recipes show %s"
              .formatted(number, stored.id()));
    }
    return shelf
        .store
        .revise(
            stored,
            stored.recipe().withStep(number - 1, steps.get(number - 1).markedSafe()),
            stored.health())
        .orElseThrow();
  }

  @CommandLine.Command(description = "Learn a site's searches, forms and navigation now.")
  void crawl(
      @Parameters(paramLabel = "SITE") String site,
      @Option(
              names = "--recipe-host",
              paramLabel = "HOST",
              split = ",",
              description =
                  "Allow this local or private host, besides those that the relay was last started with.")
          @Nullable List<String> hosts,
      @Mixin WorkspaceOption workspace) {
    TypedSite start = TypedSite.parse(site);
    in(
        workspace,
        shelf -> {
          try (var timeline = new Timeline(shell.clock);
              Crawler crawler =
                  Crawlers.forCommand(
                      shelf.database, timeline, shell, hosts == null ? List.of() : hosts)) {
            timeline.start();
            CrawlResult result = crawler.crawlAll(shelf.workspaceId, start).orElseThrow().join();
            shelf.did("recipes.crawl", start.site().name());
            if (result.pages() == 0) {
              throw FailureException.invalid(
                  "Cannot crawl " + start.site() + ": " + result.obstacle() + ".");
            }
            shell.print(
                ImmutableMap.of(
                    "site",
                    start.site(),
                    "pages",
                    result.pages(),
                    "recipes",
                    result.recipes().size()),
                "Read %d pages and found %d recipes. See: %s"
                    .formatted(
                        result.pages(),
                        result.recipes().size(),
                        shell.command("recipes list " + start.site())));
          }
        });
  }
}
