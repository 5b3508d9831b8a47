package dev.baton.recipe.running;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.PageId;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Step;
import java.util.Map;
import java.util.TreeMap;

/** Words a run's steps for the browser, which fills the inputs in by itself. */
final class StepCommands {
  private StepCommands() {}

  static RecipeCommand.TakeStep takeStep(
      RunPosition position, PageId pageId, Map<String, String> inputs) {
    return new RecipeCommand.TakeStep(
        pageId,
        position.runId(),
        position.recipe().title(),
        position.steps().stream().map(StepCommands::onWire).toList(),
        position.next(),
        new TreeMap<>(inputs)
            .entrySet().stream()
                .map(input -> new RecipeCommand.Input(input.getKey(), input.getValue()))
                .toList());
  }

  private static RecipeCommand.RunStep onWire(Step step) {
    Fingerprint print = step.fingerprint();
    return new RecipeCommand.RunStep(
        step.requiresUserInput() ? Deed.HANDOFF : Deed.valueOf(step.action().name()),
        step.url(),
        step.locators(),
        print == null
            ? null
            : new Control.Traits(
                print.tag(),
                print.role(),
                print.name(),
                print.id(),
                print.text(),
                print.field(),
                print.href(),
                print.neighbours()),
        step.action() == Step.Action.PRESS_KEY ? step.key() : step.value(),
        step.irreversible(),
        step.safe(),
        step.signIn());
  }
}
