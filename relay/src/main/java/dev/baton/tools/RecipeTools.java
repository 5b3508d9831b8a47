package dev.baton.tools;

import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.learning.RecipeSaver;
import dev.baton.recipe.outcomes.OutcomeReports;
import dev.baton.recipe.running.Runner;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** The tools that run a recipe, report its outcome, and save or withdraw one. */
record RecipeTools(Runner runner, OutcomeReports outcomes, RecipeSaver saver, FileTools fileTools) {
  private static final int MAX_ROWS = 200;
  private static final int MAX_TASK_LENGTH = 1000;

  List<Tool> all() {
    return List.of(
        Tool.onEnvelope(
            "run_recipe",
            Effect.RUN,
            Role.EDIT,
            """
            Run a recipe from ask, by envelope_id or a candidate's recipe_id. On handed_off, give the person the link and call \
            browser_handoff_wait; then, or on running, repeat this call: no step is repeated. On \
            failed, go on by hand.""",
            this::run,
            Parameter.ENVELOPE_ID,
            Parameter.string("recipe_id"),
            Parameter.of("inputs", ParameterType.STRINGS_BY_NAME)
                .describedAs("Parameter name to value"),
            Parameter.of("inputs_list", ParameterType.listOf(ParameterType.STRINGS_BY_NAME))
                .atMost(MAX_ROWS)
                .describedAs("A run for each, in one tab"),
            Parameter.of(
                    "files",
                    ParameterType.listOf(
                        ParameterType.objectOf(
                            FileTools.NAME.required(), FileTools.CONTENT.required())))
                .atMost(FileTools.MAX_FILES)
                .describedAs("A file input takes one's name, or a file_id"),
            Parameter.string("page_id")),
        Tool.onEnvelope(
            "report_outcome",
            Effect.NOTE,
            Role.VIEW,
            """
            Call once after finishing or abandoning a recipe. success is about the recipe, not the \
            answer: true only if every step ran as written. False if a locator missed, a click did \
            nothing, anything was added, skipped or substituted, other browser code was used, the \
            page was unexpected, or you made more calls than steps (one check aside). Do not report \
            after a miss or an interruption, for a recipe not run, or while waiting on the person.""",
            this::report,
            Parameter.ENVELOPE_ID.required(),
            Parameter.flag("success").required(),
            Parameter.of("evidence", ParameterType.objectOf(Parameter.string("what_happened")))),
        Tool.onPage(
            "save_recipe",
            Effect.NOTE,
            """
            After a task succeeded by hand, save what you did on this page for ask to find. Typed \
            values and clicked texts that task names become parameters, and are not kept; text typed around such a value is. \
            Check the steps and warnings it returns; to drop steps, save again with skip.""",
            this::save,
            Parameter.string("task")
                .required()
                .atMost(MAX_TASK_LENGTH)
                .describedAs("In words, with the values used"),
            Parameter.of("parameters", ParameterType.STRINGS_BY_NAME)
                .describedAs("Name to value used, if in doubt"),
            Parameter.of("wordings", ParameterType.listOf(ParameterType.STRING))
                .atMost(RecipeRules.MAX_WORDINGS - 1)
                .describedAs("The task in other words, same values"),
            Parameter.of("skip", ParameterType.listOf(ParameterType.INTEGER))
                .describedAs("Step numbers")),
        Tool.inWorkspace(
            "withdraw_recipe",
            Effect.END,
            Role.EDIT,
            "Remove a recipe that you saved.",
            this::withdraw,
            Parameter.string("recipe_id").required()));
  }

  private CompletableFuture<Reply> run(ToolCall call) {
    Arguments arguments = call.arguments();
    return fileTools.withFiles(
        call,
        arguments.list("files", Arguments.class),
        files ->
            runner
                .run(
                    new Runner.Request(
                        call.caller(),
                        call.agent(),
                        call.envelope(),
                        !arguments.has("envelope_id"),
                        arguments.strings("inputs"),
                        arguments.listOfStrings("inputs_list"),
                        name -> findFile(call, files, name),
                        call.pageOrNull() == null ? null : call.pageId()))
                .thenApply(
                    result ->
                        new RunReply(fileTools)
                            .addTo(
                                new Reply()
                                    .with(
                                        "id",
                                        arguments.has("envelope_id") ? null : call.envelope().id()),
                                result)));
  }

  private StoredFile findFile(ToolCall call, List<StoredFile> given, String nameOrId) {
    for (StoredFile file : given) {
      if (file.name().equals(FileStore.sanitizeName(nameOrId))) {
        return file;
      }
    }
    try {
      return fileTools.fileStore().getOwned(call.agent().id(), nameOrId);
    } catch (FailureException unknown) {
      throw FailureException.invalid(
          "An input that is a file takes the name of one in files, or a file_id that has not expired.");
    }
  }

  /** Ignores {@code evidence}: it can quote typed values, and must never become a recipe step. */
  private CompletableFuture<Reply> report(ToolCall call) {
    return outcomes
        .report(call.agent(), call.envelope(), call.arguments().flag("success"))
        .thenApply(
            result -> {
              var reply = new Reply();
              result.fields().forEach(reply::with);
              return reply;
            });
  }

  private CompletableFuture<Reply> save(ToolCall call) {
    Arguments arguments = call.arguments();
    return saver
        .save(
            call.callerWithTimeout(ToolCall.DEFAULT_TIMEOUT),
            call.page(),
            arguments.string("task"),
            arguments.list("wordings", String.class),
            arguments.strings("parameters"),
            arguments.list("skip", Double.class).stream()
                .map(Double::intValue)
                .collect(Collectors.toSet()))
        .thenApply(RecipeTools::savedReply);
  }

  private static Reply savedReply(RecipeSaver.Saved saved) {
    Recipe recipe = saved.stored().recipe();
    return new Reply()
        .with("recipe_id", saved.stored().id())
        .with("version", saved.stored().version())
        .with("step_count", recipe.steps().size())
        .markUntrusted()
        .with("title", recipe.title())
        .with("parameters", recipe.parameterNames())
        .with("steps", saved.learned().steps())
        .with("warnings", saved.learned().warnings());
  }

  private CompletableFuture<Reply> withdraw(ToolCall call) {
    var id = new RecipeId(call.arguments().string("recipe_id").strip());
    saver.withdraw(call.agent(), id);
    return CompletableFuture.completedFuture(new Reply().with("withdrawn", id));
  }
}
