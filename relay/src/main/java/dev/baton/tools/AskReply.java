package dev.baton.tools;

import static com.google.common.base.Strings.emptyToNull;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.asking.Answer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Formats an {@link Answer} as the reply of {@code ask}. A miss (no usable recipe) has a {@code
 * status} beside its {@code error}, and does not count as a failed call.
 *
 * @param mayEdit whether the agent may run and save recipes; only then is it advised to save one
 */
record AskReply(boolean mayEdit) {
  Reply of(Answer answer) {
    if (answer instanceof Answer.Ok ok) {
      return recipeReply(ok);
    }
    if (answer instanceof Answer.SiteNotSupported site) {
      String reason = site.reason().isEmpty() ? "" : ": " + site.reason();
      return adviseManualBrowsing(
          miss("site_not_supported", errorWith("Nothing is known of this site" + reason + ".")));
    }
    if (answer instanceof Answer.NoUsefulData none) {
      List<Reply> candidates = none.candidates().stream().map(AskReply::candidate).toList();
      Reply reply =
          miss(
                  "no_useful_data",
                  errorWith("No recipe fits this task.").with("candidates", candidates))
              .with("matching", matchingNote(none.byWordsAlone()));
      return adviseManualBrowsing(
          candidates.isEmpty()
              ? reply
              : reply
                  .markUntrusted()
                  .advise(
                      mayEdit
                          ? "If a candidate is this task, call run_recipe with its recipe_id and inputs. If none is:"
                          : "If a candidate is this task, ask again with its recipe_id. If none is:"));
    }
    if (answer instanceof Answer.SynthInvalid invalid) {
      return adviseManualBrowsing(
          miss("synth_invalid", errorWith("The recipe that fits " + invalid.reason() + ".")));
    }
    if (answer instanceof Answer.AmbiguousScope ambiguous) {
      List<Reply> options =
          ambiguous.options().stream()
              .map(scope -> new Reply().with("pattern", scope.pattern()))
              .toList();
      return miss(
              "ambiguous_scope",
              errorWith("Recipes in several parts of the site fit.").with("scope_options", options))
          .advise("Ask again with one pattern as scopeHint.");
    }
    var outage = (Answer.Outage) answer;
    return new Reply()
        .with(
            "error",
            new Reply()
                .with("code", outage.code())
                .with(
                    "message", outage.reason() + " Ask once more in " + outage.retryAfter() + " s.")
                .with("retry_after", outage.retryAfter()));
  }

  private Reply recipeReply(Answer.Ok ok) {
    Recipe recipe = ok.envelope().recipe();
    String path = recipe.fastestPath();
    List<Step> steps =
        recipe.steps().isEmpty() && path != null ? List.of(Step.navigate(path)) : recipe.steps();
    Reply reply =
        new Reply()
            .with("status", "ok")
            .with("id", ok.envelope().id())
            .with("recipe_id", ok.envelope().recipeId())
            .markUntrusted()
            .with("title", recipe.title())
            .with("parameters", parameters(recipe, ok.values()))
            .with("fastest_path", path == null ? null : new Reply().with("template", path))
            .with(
                "ui_procedure",
                new Reply().with("steps", steps.stream().map(AskReply::step).toList()))
            .with("verify_more", trueOrNull(ok.verifyMore()))
            .with("matching", matchingNote(ok.byWordsAlone()));
    if (recipe.steps().stream().anyMatch(Step::requiresUserInput)) {
      reply.advise("A step with requires_user_input is a browser_handoff.");
    }
    if (steps.stream()
        .map(Step::detailsOrNone)
        .anyMatch(details -> details.start() != null || details.end() != null)) {
      reply.advise(
          "A drag's offset and to_offset are x,y in CSS pixels from its elements' top left corners.");
    }
    return reply;
  }

  private static Reply candidate(Answer.Candidate candidate) {
    Recipe recipe = candidate.stored().recipe();
    return new Reply()
        .with("recipe_id", candidate.stored().id())
        .with("title", recipe.title())
        .with("writes", recipe.writes())
        .with("parameters", parameters(recipe, candidate.values()));
  }

  private static List<Reply> parameters(Recipe recipe, Map<String, String> values) {
    return recipe.parameters().stream()
        .map(
            parameter ->
                new Reply()
                    .with("name", parameter.name())
                    .with("description", parameter.description())
                    .with("value", values.get(parameter.name()))
                    .with("default", emptyToNull(parameter.defaultValue()))
                    .with("options", parameter.options().isEmpty() ? null : parameter.options())
                    .with("file", trueOrNull(parameter.file())))
        .toList();
  }

  private static Reply step(Step step) {
    var reply =
        new Reply()
            .with("action", step.action())
            .with("url", emptyToNull(step.url()))
            .with("locator", emptyToNull(step.locator()))
            .with("value", step.action().entersText() ? step.value() : emptyToNull(step.value()))
            .with("key", emptyToNull(step.key()));
    step.arguments().forEach(reply::with);
    return reply
        .with("description", emptyToNull(step.description()))
        .with("tab", step.tab() == 0 ? null : Integer.valueOf(step.tab()))
        .with("irreversible", trueOrNull(step.irreversible()))
        .with("requires_user_input", trueOrNull(step.requiresUserInput()))
        .with("skip_if_signed_in", trueOrNull(step.signIn()));
  }

  private static Reply miss(String status, Reply error) {
    return new Reply().with("status", status).with("error", error);
  }

  private static Reply errorWith(String message) {
    return new Reply().with("message", message);
  }

  private Reply adviseManualBrowsing(Reply miss) {
    return miss.advise(
        mayEdit
            ? "Browse by hand, and call save_recipe once it has worked. Do not report_outcome."
            : "Browse by hand. Do not report_outcome.");
  }

  private static @Nullable String matchingNote(boolean byWordsAlone) {
    return byWordsAlone ? "by words alone, as the embedding model is not loaded" : null;
  }

  private static @Nullable Boolean trueOrNull(boolean flag) {
    return flag ? Boolean.TRUE : null;
  }
}
