package dev.baton.recipe.running;

import com.google.common.base.Enums;
import dev.baton.connection.Caller;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.protocol.Control;
import dev.baton.protocol.Journal;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Builds the wire command for a run's step. The browser fills the inputs into the templates. */
final class StepCommands {
  private StepCommands() {}

  /** Sends the current step. The file of an upload can be fetched while the step runs. */
  static CompletableFuture<RecipeCommand.StepTaken> send(RunContext context, Caller caller) {
    Step step = context.position().step();
    StoredFile file =
        step.action() == Step.Action.UPLOAD
            ? context.inputs.files().get(Template.namesIn(step.value()).get(0))
            : null;
    if (file == null) {
      return context.send(caller, takeStep(context, null));
    }
    String mediaType = FileStore.mediaTypeOf(file.name(), file.mediaType());
    return context
        .dependencies
        .transfers()
        .send(
            List.of(file),
            paths ->
                context.send(
                    caller,
                    takeStep(
                        context,
                        new PageCommand.FileSource(file.name(), mediaType, paths.get(0)))));
  }

  private static RecipeCommand.TakeStep takeStep(
      RunContext context, PageCommand.@Nullable FileSource file) {
    RunPosition position = context.position();
    ExpectedEffects expected = position.step().expects();
    return new RecipeCommand.TakeStep(
        context.pageId(),
        position.runId(),
        position.recipe().title(),
        position.steps().stream().map(StepCommands::toWire).toList(),
        position.next(),
        position.recipe().parameters().stream()
            .sorted(Comparator.comparing(Recipe.Parameter::name))
            .map(
                each ->
                    new RecipeCommand.Input(
                        each.name(),
                        context.texts.getOrDefault(each.name(), ""),
                        RunInputs.isSecret(each) ? true : null))
            .toList(),
        expected == null
            ? null
            : new RecipeCommand.Awaited(expected.download(), !expected.message().isEmpty()),
        file);
  }

  private static RecipeCommand.RunStep toWire(Step step) {
    Fingerprint fingerprint = step.fingerprint();
    // An older extension refuses the type OTHER, and so never takes a gesture for another action.
    String action = step.requiresUserInput() ? ActionType.HANDOFF.name() : step.action().name();
    return new RecipeCommand.RunStep(
        Enums.getIfPresent(ActionType.class, action).or(ActionType.OTHER),
        step.url(),
        step.locators(),
        fingerprint == null
            ? null
            : new Control.Traits(
                fingerprint.tag(),
                fingerprint.role(),
                fingerprint.name(),
                fingerprint.id(),
                fingerprint.text(),
                fingerprint.field(),
                fingerprint.href(),
                fingerprint.neighbours()),
        step.action() == Step.Action.PRESS_KEY ? step.key() : step.value(),
        step.irreversible(),
        step.safe(),
        step.signIn(),
        Enums.getIfPresent(Journal.Gesture.class, action).orNull());
  }
}
