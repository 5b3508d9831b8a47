package dev.baton.notify;

import org.jspecify.annotations.Nullable;

/**
 * The parts of a stored webhook that may be shown, and its latest delivery.
 *
 * @param workspace its name; null for the relay's own webhook
 * @param answer the result of the latest delivery, at {@code triedAt}; null if there was none
 */
public record WebhookStatus(
    long workspaceId,
    @Nullable String workspace,
    Format format,
    String host,
    boolean failed,
    @Nullable String answer,
    long triedAt) {
  /** Completes the phrase "the webhook of". */
  public String owner() {
    return workspace == null ? "the relay" : "the workspace " + workspace;
  }

  public String describe() {
    return format.describeAt(host);
  }

  public String state() {
    return answer == null ? "untried" : failed ? "failed" : "delivered";
  }
}
