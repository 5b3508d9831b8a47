package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import dev.baton.admin.RecipeAdmin;
import dev.baton.audit.Actor;
import dev.baton.failure.FailureException;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.CrawlResult;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.files.BatonFormat;
import dev.baton.recipe.files.RecipeFile;
import dev.baton.recipe.files.RecipeImport;
import dev.baton.server.CrawlerFactory;
import dev.baton.time.Scheduler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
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
  final CommandContext context;

  RecipeCommands(CommandContext context) {
    this.context = context;
  }

  private void withRecipeAdmin(WorkspaceOption workspace, Consumer<RecipeAdmin> work) {
    context.withExistingData(admin -> work.accept(recipeAdminOf(admin, workspace)));
  }

  private RecipeAdmin recipeAdminOf(CommandContext.Admin admin, WorkspaceOption workspace) {
    long workspaceId = workspace.resolveOrDefault(admin.access()).id();
    return new RecipeAdmin(
        admin.database(), admin.audit(), Actor.COMMAND_LINE, workspaceId, context.clock);
  }

  @CommandLine.Command(
      name = "import",
      description = "Import Baton's JSON, a Chrome DevTools Recorder recording, or a bangs list.")
  void importFile(@Parameters(paramLabel = "FILE") Path file, @Mixin WorkspaceOption workspace) {
    try (InputStream content = Files.newInputStream(file)) {
      context.withData(
          admin -> {
            RecipeImport.Report report =
                recipeAdminOf(admin, workspace).importFile(file.toString(), content);
            context.print(report, RecipeAdmin.summaryOf(report));
          });
    } catch (IOException e) {
      throw RecipeAdmin.importFailure(
          file.toString(),
          e instanceof NoSuchFileException ? "there is no such file" : "it cannot be read");
    }
  }

  @CommandLine.Command(description = "Write the recipes as Baton's JSON.")
  void export(
      @Parameters(paramLabel = "FILE", arity = "0..1", description = "Default: standard output.")
          @Nullable Path file,
      @Option(names = "--site", paramLabel = "SITE", description = "Only this site's.")
          @Nullable String site,
      @Mixin WorkspaceOption workspace)
      throws IOException {
    if (file == null || file.toString().equals("-")) {
      context.readExistingData(
          admin -> context.printRaw(out -> recipeAdminOf(admin, workspace).export(site, out)));
      return;
    }
    if (context.unopenedFolder().owns(file)) {
      throw FailureException.invalid(file + " is among the relay's own files. Name another file.");
    }
    var count = new AtomicInteger();
    withRecipeAdmin(
        workspace,
        recipeAdmin ->
            OutputFile.write(
                file,
                out -> count.set(recipeAdmin.export(site, new OutputStreamWriter(out, UTF_8)))));
    if (Files.size(file) > RecipeFile.MAX_BYTES) {
      context.warn(
          file + " is over the 64 MiB that one import takes. For smaller files, give --site.");
    }
    context.print(Map.of("exported", count.get()), "Wrote " + count + " recipes to " + file + ".");
  }

  @CommandLine.Command(description = "List the recipes.")
  void list(
      @Parameters(paramLabel = "SITE", arity = "0..1", description = "Only this site's.")
          @Nullable String site,
      @Mixin WorkspaceOption workspace) {
    context.readData(
        admin ->
            context.printTable(
                recipeAdminOf(admin, workspace).list(site).stream()
                    .map(RecipeCommands::row)
                    .toList(),
                "No recipes. Agents save them, or: "
                    + context.suggestedCommand(workspace.appendTo("recipes import FILE"))));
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
    context.readExistingData(admin -> print(recipeAdminOf(admin, workspace).get(id)));
  }

  private void print(StoredRecipe stored) {
    context.print(BatonFormat.write(stored), RecipeText.of(stored));
  }

  @CommandLine.Command(description = "Remove a recipe, with all its versions.")
  void remove(@Parameters(paramLabel = "ID") String id, @Mixin WorkspaceOption workspace) {
    withRecipeAdmin(
        workspace,
        recipeAdmin -> {
          recipeAdmin.remove(recipeAdmin.get(id));
          context.print(Map.of("removed", true), "Removed the recipe " + id + ".");
        });
  }

  @CommandLine.Command(
      name = "mark-safe",
      description = "Clear a step's irreversible mark, so that it runs without the person.")
  void markSafe(
      @Parameters(paramLabel = "ID") String id,
      @Parameters(paramLabel = "STEP", description = "Its number in show, from 1.") int number,
      @Option(
              names = "--undo",
              description = "Make a step that was marked safe irreversible again.")
          boolean undo,
      @Mixin WorkspaceOption workspace) {
    withRecipeAdmin(workspace, admin -> print(admin.setSafe(admin.get(id), number, !undo)));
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
    SiteInput start = SiteInput.parse(site);
    List<String> allowed = new ArrayList<>(requireNonNullElse(hosts, List.of()));
    allowed.add(requireNonNullElse(context.environmentValue("--recipe-host"), ""));
    context.withData(
        admin -> {
          try (var scheduler = new Scheduler(context.clock);
              Crawler crawler =
                  CrawlerFactory.forCommand(admin.database(), scheduler, context.clock, allowed)) {
            scheduler.start();
            CrawlResult result = recipeAdminOf(admin, workspace).crawl(crawler, start);
            int found = result.recipes().size();
            String list =
                context.suggestedCommand(workspace.appendTo("recipes list " + start.site()));
            context.print(
                ImmutableMap.of("site", start.site(), "pages", result.pages(), "recipes", found),
                "Read %d pages and found %d recipes. See: %s"
                    .formatted(result.pages(), found, list));
          }
        });
  }
}
