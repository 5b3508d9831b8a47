package dev.baton.tools;

import dev.baton.protocol.CommandKind;
import dev.baton.protocol.PageCommand;

/** A tool's kind of side effect, which sets its MCP annotations and whether a repeat is refused. */
public enum Effect {
  /** Reads the relay's own records. */
  LIST(true, false, true, false),
  /** Reads a page, after which the agent may repeat an input whose outcome was unknown. */
  LOOK(true, false, true, true),
  /** Asks the person for help, or waits for it. A client should not need permission to do so. */
  ASK(true, false, true, true),
  /** Loads a URL without changing any open page. */
  FETCH(false, false, false, true),
  /** An input that changes only what is shown. */
  MOVE(false, false, false, true),
  /** An input that can do whatever the person could. */
  INPUT(false, true, false, true),
  /** Runs a recipe: any number of inputs, which the recipe runner itself guards against repeats. */
  RUN(false, true, false, true),
  /** Adds to the relay's own records. */
  NOTE(false, false, false, false),
  /** Closes one of the agent's pages, or cancels one of its handoffs. */
  END(false, true, true, false);

  public final boolean readOnly;
  public final boolean destructive;
  public final boolean idempotent;
  public final boolean openWorld;

  Effect(boolean readOnly, boolean destructive, boolean idempotent, boolean openWorld) {
    this.readOnly = readOnly;
    this.destructive = destructive;
    this.idempotent = idempotent;
    this.openWorld = openWorld;
  }

  /** The effect of a tool that sends {@code command}. */
  static Effect of(Class<? extends PageCommand<?>> command) {
    return switch (CommandKind.of(command)) {
      case READ -> LOOK;
      case VIEW_INPUT -> MOVE;
      case INPUT -> INPUT;
      case RECIPE_STEP -> RUN;
      case OTHER -> FETCH;
    };
  }

  boolean isInput() {
    return this == MOVE || this == INPUT;
  }

  /** Whether a call that is stopped midway may have changed a page. */
  boolean sendsInput() {
    return isInput() || this == RUN;
  }
}
