package dev.baton.recipe.files;

import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageInfo;
import org.jspecify.annotations.Nullable;

/**
 * One step of a DevTools Recorder recording.
 *
 * @param number counted from 1
 * @param target "main", or the URL that a pop-up had at the time
 * @param value the URL, the text, the key with its modifiers, or what to ask of the person
 * @param loaded the last page that loaded after the step. Its title is often empty.
 */
record RecordedStep(
    int number,
    Kind kind,
    String target,
    Selectors selectors,
    String value,
    @Nullable PageInfo loaded) {
  static final String MAIN = "main";

  /** The kinds of step, each with what a journal calls it. */
  enum Kind {
    NAVIGATE(ActionType.NAVIGATE, null),
    CLICK(ActionType.CLICK, null),
    DOUBLE_CLICK(ActionType.OTHER, Gesture.DOUBLE_CLICK),
    RIGHT_CLICK(ActionType.OTHER, Gesture.RIGHT_CLICK),
    HOVER(ActionType.HOVER, null),
    CHANGE(ActionType.FILL, null),
    KEY(ActionType.PRESS_KEY, null),
    /** Text that was typed key by key, and that no field reported. */
    TYPING(ActionType.HANDOFF, null),
    WAIT(ActionType.WAIT_FOR, null),
    WAIT_GONE(ActionType.OTHER, Gesture.WAIT_GONE),
    /** A whole form that only the person can fill in. */
    HANDOFF(ActionType.HANDOFF, null);

    final ActionType type;
    final @Nullable Gesture gesture;

    Kind(ActionType type, @Nullable Gesture gesture) {
      this.type = type;
      this.gesture = gesture;
    }
  }

  /** Refuses a recording because of one step. The reason never quotes the recording. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    final int number;
    final String reason;

    Refusal(int number, String reason) {
      super(reason);
      this.number = number;
      this.reason = reason;
    }
  }

  static PageInfo page(String url, String title) {
    return new PageInfo(url, title, 0, true, null);
  }

  RecordedStep with(Kind newKind, String newValue, @Nullable PageInfo newLoaded) {
    return new RecordedStep(number, newKind, target, selectors, newValue, newLoaded);
  }

  boolean isClick() {
    return kind == Kind.CLICK || kind == Kind.DOUBLE_CLICK;
  }

  boolean entersText() {
    return kind == Kind.CHANGE || kind == Kind.TYPING;
  }

  boolean presses(String keyPattern) {
    return kind == Kind.KEY && value.matches(keyPattern);
  }

  boolean mayChangePage() {
    return loaded != null || !(kind == Kind.HOVER || kind == Kind.WAIT || kind == Kind.WAIT_GONE);
  }
}
