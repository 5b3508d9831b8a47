package dev.baton.tools;

import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.asking.AskService;
import dev.baton.recipe.asking.Question;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The {@code ask} tool, which looks up a recipe. Its description has the general instructions; each
 * reply adds specific advice.
 */
record AskTool(AskService askService) {
  private static final int MAX_TASK_LENGTH = 2000;

  List<Tool> all() {
    return List.of(
        Tool.inWorkspace(
            "ask",
            Effect.ASK,
            Role.VIEW,
            """
            Get the known way to do a task on a site. Call it before any browser action on the open \
            web, a guessed URL included; not for local or private hosts, nor for a search with no \
            site in mind. On status ok, call run_recipe, or follow it exactly: fastest_path first, \
            each {name} URL-encoded, else the steps in order (a locator works as ref). Take no \
            screenshots, and read only the element that a step names. With verify_more, make one \
            cheap check, such as the title, before committing to anything. Get the person's consent \
            before an irreversible step. Then call report_outcome once. On ambiguous_scope, ask \
            again with a pattern as scopeHint. On any other miss, run a candidate that is the task, or browse by hand and save_recipe. \
            On an error with retry_after, retry once.""",
            this::ask,
            Parameter.string("site").describedAs("Host, host/path or URL").required(),
            Parameter.string("task")
                .describedAs("The intent in words, with its values")
                .atMost(MAX_TASK_LENGTH)
                .required(),
            Parameter.string("scopeHint").describedAs("Part of the site, as /docs/*"),
            Parameter.string("recipe_id").describedAs("Picks a candidate of an earlier miss")));
  }

  private CompletableFuture<Reply> ask(ToolCall call) {
    Arguments arguments = call.arguments();
    SiteInput site = SiteInput.parse(arguments.string("site"));
    if (arguments.string("task").isBlank()) {
      throw FailureException.invalid("task is required.");
    }
    var question =
        new Question(
            call.agent().id(),
            call.workspaceId(),
            site,
            arguments.string("task"),
            Question.hintOf(site, arguments.stringOrNull("scopeHint")),
            arguments
                .get("recipe_id", String.class)
                .map(String::strip)
                .map(RecipeId::new)
                .orElse(null));
    boolean mayEdit = call.agent().hasRole(Role.EDIT, call.workspaceId());
    return askService.ask(question).thenApply(answer -> new AskReply(mayEdit).of(answer));
  }
}
