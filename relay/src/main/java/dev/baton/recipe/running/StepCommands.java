package dev.baton.recipe.running;

import com.google.common.base.Enums;
import dev.baton.connection.Caller;
import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Builds the wire command for a run's step. The browser fills the inputs into the templates. */
final class StepCommands {
  private static final Set<Gesture> DETAILED =
      EnumSet.of(Gesture.TYPE, Gesture.REPEAT_KEY, Gesture.DRAG, Gesture.EXTRACT, Gesture.SAVE);

  private StepCommands() {}

  /** Sends the current step. */
  static CompletableFuture<RecipeCommand.StepTaken> send(RunContext context, Caller caller) {
    Step step = context.position().step();
    var files = new FileSteps(context, caller);
    return switch (step.requiresUserInput() ? Step.Action.HANDOFF : step.action()) {
      case UPLOAD -> files.upload();
      case EXTRACT -> files.extract();
      case SAVE -> files.save();
      default -> context.send(caller, takeStep(context, null, null));
    };
  }

  static RecipeCommand.TakeStep takeStep(
      RunContext context, PageCommand.@Nullable FileSource file, @Nullable String sink) {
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
        file,
        sink);
  }

  private static RecipeCommand.RunStep toWire(Step step) {
    // An older extension refuses the type OTHER, and so never takes a gesture for another action.
    String action = step.action().name();
    if (step.requiresUserInput()) {
      action = ActionType.HANDOFF.name();
    } else if (step.action() == Step.Action.PRESS_KEY && step.detailsOrNone().count() != null) {
      action = Gesture.REPEAT_KEY.name();
    }
    Gesture gesture = Enums.getIfPresent(Gesture.class, action).orNull();
    Step.Element second = step.second();
    return new RecipeCommand.RunStep(
        gesture != null && DETAILED.contains(gesture)
            ? ActionType.DETAILED
            : Enums.getIfPresent(ActionType.class, action).or(ActionType.OTHER),
        step.url(),
        step.locators(),
        traitsOf(step.fingerprint()),
        step.action() == Step.Action.PRESS_KEY ? step.key() : step.value(),
        step.irreversible(),
        step.safe(),
        step.signIn(),
        gesture,
        second == null
            ? null
            : new RecipeCommand.SecondElement(second.locators(), traitsOf(second.fingerprint())),
        step.details());
  }

  private static Control.@Nullable Traits traitsOf(@Nullable Fingerprint fingerprint) {
    return fingerprint == null
        ? null
        : new Control.Traits(
            fingerprint.tag(),
            fingerprint.role(),
            fingerprint.name(),
            fingerprint.id(),
            fingerprint.text(),
            fingerprint.field(),
            fingerprint.href(),
            fingerprint.neighbours());
  }
}
