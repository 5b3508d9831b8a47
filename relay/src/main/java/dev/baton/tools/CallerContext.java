package dev.baton.tools;

import dev.baton.access.Agent;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The agent that sent a call, and the call's delivery state from the transport.
 *
 * @param sent when the call was sent, which tells which earlier responses the agent could have seen
 * @param cancelled completes if the client cancels or disconnects
 * @param delivered completes once the whole response is written, unless the call was cancelled
 *     first
 * @param queued to complete once the call has its place in line, if the client waits for that
 */
public record CallerContext(
    Agent agent,
    SendTime sent,
    CompletableFuture<Void> cancelled,
    CompletableFuture<Void> delivered,
    @Nullable CallNumber number,
    @Nullable CompletableFuture<Void> queued) {
  /** The agent may have lost a role during the wait. */
  CallerContext afterWait(Agent current) {
    return new CallerContext(
        current, sent, cancelled, delivered, number == null ? null : number.afterWait(), queued);
  }
}
