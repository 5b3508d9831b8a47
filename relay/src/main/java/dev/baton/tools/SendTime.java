package dev.baton.tools;

import java.util.List;

/**
 * When an agent sent a call, used to tell whether it had seen an earlier call's response.
 *
 * @param latestNanos the latest possible send time, in {@link System#nanoTime}
 * @param callId the client's id for this call, or empty
 * @param unansweredCallIds the earlier calls to which the agent had no response yet
 */
public record SendTime(long latestNanos, String callId, List<String> unansweredCallIds) {
  static SendTime now() {
    return new SendTime(System.nanoTime(), "", List.of());
  }

  /** Whether the agent sent this call before it could have seen the other call's response. */
  boolean isBeforeAnswerTo(String otherCallId, long answeredAtNanos) {
    return answeredAtNanos - latestNanos > 0
        || (!otherCallId.isEmpty() && unansweredCallIds.contains(otherCallId));
  }
}
