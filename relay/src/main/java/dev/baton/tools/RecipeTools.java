package dev.baton.tools;

import dev.baton.access.Role;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.learning.RecipeSaver;
import dev.baton.recipe.outcomes.OutcomeReports;
import dev.baton.recipe.outcomes.Verdict;
import dev.baton.recipe.running.RunResult;
import dev.baton.recipe.running.Runner;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The tools that run a recipe, report its outcome, and save a new one. */
public record RecipeTools(Runner runner, OutcomeReports outcomes, RecipeSaver saver) {
  private static final int MAX_TASK_LENGTH = 1000;

  List<Tool> all() {
    return List.of(
        Tool.onEnvelope(
            "run_recipe",
            Effect.RUN,
            Role.EDIT,
            """
            Run the recipe from ask in one call. On handed_off, give the person the link and call \
            browser_handoff_wait; then, or on running, repeat this call: no step is repeated. On \
            failed, go on by hand.""",
            this::run,
            Parameter.of("inputs", ParameterType.STRINGS_BY_NAME)
                .describedAs("Parameter name to value"),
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
            Parameter.flag("success").required(),
            Parameter.of("evidence", ParameterType.objectOf(Parameter.string("what_happened")))),
        Tool.onPage(
            "save_recipe",
            Effect.NOTE,
            """
            After a task succeeded by hand, save what you did on this page for ask to find. Typed \
            values and clicked texts that task names become parameters, and are not kept.""",
            this::save,
            Parameter.string("task")
                .required()
                .atMost(MAX_TASK_LENGTH)
                .describedAs("In words, with the values used"),
            Parameter.of("parameters", ParameterType.STRINGS_BY_NAME)
                .describedAs("Name to value used, if in doubt")));
  }

  private CompletableFuture<Reply> run(ToolCall call) {
    return runner
        .run(
            call.caller(),
            call.agent(),
            call.envelope(),
            call.arguments().strings("inputs"),
            call.pageOrNull() == null ? null : call.pageId())
        .thenApply(RecipeTools::runReply);
  }

  private static Reply runReply(RunResult result) {
    if (result instanceof RunResult.Completed done) {
      RecipeCommand.Reviewed page = done.page();
      Reply reply =
          new Reply()
              .with("state", "completed")
              .with("page_id", done.pageId())
              .with("mended", done.mended() ? true : null);
      return page == null
          ? reply
          : addPageInfo(reply, page.pageInfo())
              .with("snapshot", page.snapshot())
              .with("markdown", done.markdown());
    }
    if (result instanceof RunResult.HandedOff waiting) {
      return new Reply()
          .with("state", "handed_off")
          .with("page_id", waiting.handoff().pageId())
          .with("step", waiting.step())
          .with("handoff_id", waiting.handoff().id())
          .with("link", waiting.handoff().link())
          .advise("Give the person the link, call browser_handoff_wait, then repeat this call.");
    }
    if (result instanceof RunResult.Running running) {
      return new Reply()
          .with("state", "running")
          .with("page_id", running.pageId())
          .with("step", running.step())
          .advise("Repeat this call to go on.");
    }
    return failedReply((RunResult.Failed) result);
  }

  private static Reply failedReply(RunResult.Failed failed) {
    PageInfo pageInfo = failed.pageInfo();
    Reply reply =
        new Reply()
            .with("state", "failed")
            .with("page_id", failed.pageId())
            .with("step", failed.step())
            .with("reason", failed.reason());
    if (pageInfo != null && pageInfo.needsPerson() != null) {
      reply
          .with("needs_person", new Reply().with("kind", pageInfo.needsPerson()))
          .advise("Call browser_handoff with this page_id.");
    }
    if (failed.committed()) {
      reply.advise("An irreversible step may have been taken: look before you repeat anything.");
    } else if (failed.verdict() == Verdict.BLOCKED) {
      reply.advise("This is not the recipe's fault. Once that is settled, repeat this call.");
    }
    if (failed.verdict() != Verdict.BLOCKED) {
      reply.advise(
          "Go on by hand on this page, then call report_outcome: your steps can repair the recipe.");
    }
    return addPageInfo(reply, pageInfo).with("snapshot", failed.snapshot());
  }

  private static Reply addPageInfo(Reply reply, @Nullable PageInfo pageInfo) {
    reply.markUntrusted();
    return pageInfo == null
        ? reply
        : reply.with("url", pageInfo.url()).with("title", pageInfo.title());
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
            arguments.strings("parameters"))
        .thenApply(RecipeTools::savedReply);
  }

  private static Reply savedReply(StoredRecipe stored) {
    Recipe recipe = stored.recipe();
    return new Reply()
        .with("recipe_id", stored.id())
        .with("version", stored.version())
        .with("title", recipe.title())
        .with("parameters", recipe.parameterNames())
        .with("steps", recipe.steps().size());
  }
}
