package dev.baton.recipe.running;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageId;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Step;
import java.util.Map;
import java.util.TreeMap;

/** Builds the wire command for a run's step. The browser fills the inputs into the templates. */
final class StepCommands {
  private StepCommands() {}

  static RecipeCommand.TakeStep takeStep(
      RunPosition position, PageId pageId, Map<String, String> inputs) {
    return new RecipeCommand.TakeStep(
        pageId,
        position.runId(),
        position.recipe().title(),
        position.steps().stream().map(StepCommands::toWire).toList(),
        position.next(),
        new TreeMap<>(inputs)
            .entrySet().stream()
                .map(input -> new RecipeCommand.Input(input.getKey(), input.getValue()))
                .toList());
  }

  private static RecipeCommand.RunStep toWire(Step step) {
    Fingerprint fingerprint = step.fingerprint();
    return new RecipeCommand.RunStep(
        step.requiresUserInput() ? ActionType.HANDOFF : ActionType.valueOf(step.action().name()),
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
        step.signIn());
  }
}
