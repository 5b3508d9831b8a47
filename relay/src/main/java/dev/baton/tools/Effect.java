package dev.baton.tools;

/**
 * What a tool does to the world. Its annotations and its guard against repeats follow from this.
 */
public enum Effect {
  /** Reads the relay's own records. */
  LIST(true, false, true, false),
  /** Shows the agent a page, which settles any doubt about earlier inputs. */
  LOOK(true, false, true, true),
  /** Asks the person for help, or waits for it. A client must not ask leave to do so. */
  ASK(true, false, true, true),
  /** Loads a URL and leaves what was there alone. */
  FETCH(false, false, false, true),
  /** An input that changes only what is shown. */
  MOVE(false, false, false, true),
  /** An input that can do whatever the person could. */
  INPUT(false, true, false, true),
  /** Any number of inputs, with a guard of their own against repeats. */
  RUN(false, true, false, true),
  /** Adds to the relay's own records. */
  NOTE(false, false, false, false),
  /** Ends something of the agent's own. */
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

  boolean isInput() {
    return this == MOVE || this == INPUT;
  }

  /** Whether a call that is stopped midway may have changed a page. */
  boolean sendsInput() {
    return isInput() || this == RUN;
  }
}
