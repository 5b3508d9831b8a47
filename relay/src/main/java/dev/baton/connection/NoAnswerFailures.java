package dev.baton.connection;

import com.google.common.base.Throwables;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Command;
import dev.baton.protocol.CommandKind;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The errors for a call that the browser did not answer. A command that sends input gets {@code
 * outcome_unknown}, because the input may have taken effect.
 */
public final class NoAnswerFailures {
  /** An input's browser is on another relay than the call that made the input. */
  public static final Failure MOVED =
      Failure.of(
          ErrorCode.BROWSER_OFFLINE,
          "Not sent: the browser keeps reconnecting. Try again shortly.");

  private NoAnswerFailures() {}

  public static boolean isMoved(@Nullable Throwable error) {
    return error != null
        && Throwables.getRootCause(error) instanceof FailureException known
        && known.failure().equals(MOVED);
  }

  public static FailureException outcomeUnknown(String what) {
    return new FailureException(
        ErrorCode.OUTCOME_UNKNOWN,
        what
            + " The input may have taken effect: look with browser_snapshot before you repeat it.");
  }

  /** Whether the error leaves it unknown if the input took effect. */
  public static boolean isOutcomeUnknown(@Nullable Throwable error) {
    return error != null && FailureException.is(error, ErrorCode.OUTCOME_UNKNOWN);
  }

  static FailureException offline(String browserName) {
    return new FailureException(
        ErrorCode.BROWSER_OFFLINE,
        "The browser %s is offline. Ask the person to start it, or to run “baton browser revoke” if it is gone for good. A plain browser_handoff works meanwhile."
            .formatted(browserName));
  }

  static FailureException relayNotReached(String browserName) {
    return new FailureException(
        ErrorCode.BROWSER_OFFLINE,
        "The relay that has the browser %s is not running, or cannot be reached. Nothing was sent; try again shortly."
            .formatted(browserName));
  }

  static FailureException disconnected(Command<?> command) {
    return of(command, ErrorCode.BROWSER_OFFLINE, "The browser went offline before it answered.");
  }

  static FailureException stopped(Command<?> command) {
    return of(command, ErrorCode.BROWSER_OFFLINE, "The relay stopped before the browser answered.");
  }

  static FailureException timedOut(Command<?> command) {
    return of(
        command,
        ErrorCode.TIMEOUT,
        "The browser did not answer in time; its computer may be asleep.");
  }

  static FailureException unreadable(Command<?> command) {
    return of(command, ErrorCode.INTERNAL_ERROR, "The browser's answer could not be read.");
  }

  static FailureException notSent() {
    return new FailureException(
        ErrorCode.TIMEOUT,
        "The call was cancelled or ran out of time before it reached the browser. Try again.");
  }

  private static FailureException of(Command<?> command, ErrorCode code, String what) {
    if (CommandKind.of(command.getClass()).sendsInput()) {
      return outcomeUnknown(what);
    }
    return new FailureException(
        code,
        what
            + (command instanceof Command.Open
                ? " See in browser_pages whether the page opened."
                : " Try again shortly."));
  }
}
