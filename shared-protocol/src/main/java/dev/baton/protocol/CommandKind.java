package dev.baton.protocol;

import java.util.Map;

/**
 * What a command does to a page. Both ends use this to decide whether a command is safe to repeat.
 * The extension gets it as {@code COMMAND_KINDS}; it is never sent.
 */
public enum CommandKind {
  /** Shows the agent a page, after which it may repeat an input whose outcome was unknown. */
  READ,
  /** An input that changes only what is shown. */
  VIEW_INPUT,
  /** An input that can do whatever the person could. */
  INPUT,
  /** A recipe's step. It sends input, and the run's own progress prevents a repeat. */
  RECIPE_STEP,
  /** Neither sends input nor counts as reading the page. */
  OTHER;

  private static final Map<Class<?>, CommandKind> EXCEPTIONS =
      Map.ofEntries(
          Map.entry(PageCommand.Snapshot.class, READ),
          Map.entry(PageCommand.Read.class, READ),
          Map.entry(PageCommand.Screenshot.class, READ),
          Map.entry(PageCommand.WaitFor.class, READ),
          Map.entry(PageCommand.WaitForElement.class, READ),
          Map.entry(PageCommand.Hover.class, VIEW_INPUT),
          Map.entry(PageCommand.Scroll.class, VIEW_INPUT),
          Map.entry(PageCommand.Download.class, OTHER),
          Map.entry(PageCommand.Save.class, OTHER),
          Map.entry(PageCommand.ReadLogs.class, OTHER),
          Map.entry(Act.class, INPUT),
          Map.entry(RecipeCommand.TakeStep.class, RECIPE_STEP));

  /** A page command is an input unless it is listed as an exception, so a new one is guarded. */
  public static CommandKind of(Class<?> command) {
    return EXCEPTIONS.getOrDefault(
        command, PageCommand.class.isAssignableFrom(command) ? INPUT : OTHER);
  }

  /** Whether the relay confirms the result with {@link FromRelay.Delivered}. */
  public boolean needsDeliveryConfirmation() {
    return this == INPUT || this == VIEW_INPUT;
  }

  /** Whether a command that got no answer may have changed the page. */
  public boolean sendsInput() {
    return needsDeliveryConfirmation() || this == RECIPE_STEP;
  }
}
