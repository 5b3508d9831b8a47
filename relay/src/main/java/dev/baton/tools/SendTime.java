package dev.baton.tools;

import java.util.List;

/**
 * What is known of when an agent sent a call.
 *
 * @param latestNanos the latest that it can have been, as {@link System#nanoTime} counts
 * @param callId the client's name for this call, or empty
 * @param unansweredCallIds the names of earlier calls to which the agent had no answer yet
 */
public record SendTime(long latestNanos, String callId, List<String> unansweredCallIds) {
  static SendTime now() {
    return new SendTime(System.nanoTime(), "", List.of());
  }

  /** Whether the agent sent this before it could know of another call's answer. */
  boolean isBeforeAnswerTo(String otherCallId, long answeredAtNanos) {
    return answeredAtNanos - latestNanos > 0
        || (!otherCallId.isEmpty() && unansweredCallIds.contains(otherCallId));
  }
}
