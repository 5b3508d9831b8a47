package dev.baton.notify;

import org.jspecify.annotations.Nullable;

/**
 * What may be shown of a stored webhook.
 *
 * @param workspace its name; null for the relay's own webhook
 * @param answer to the latest delivery, at {@code triedAt}; null if there was none
 */
public record WebhookStatus(
    long workspaceId,
    @Nullable String workspace,
    Format format,
    String host,
    boolean failed,
    @Nullable String answer,
    long triedAt) {
  /** To follow "the webhook of". */
  public String owner() {
    return workspace == null ? "the relay" : "the workspace " + workspace;
  }

  public String describe() {
    return format.at(host);
  }

  public String state() {
    return answer == null ? "untried" : failed ? "failed" : "delivered";
  }
}
