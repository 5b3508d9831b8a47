package dev.baton.connection;

import dev.baton.protocol.AgentId;
import java.util.concurrent.CompletableFuture;

/**
 * On whose behalf a command runs, and for how long.
 *
 * @param deadline in epoch milliseconds, shared by all steps of a tool call
 * @param cancelled completes if nobody wants the answer any more
 * @param delivered completes once the tool's reply has been written to a client that wants it
 */
public record Caller(
    AgentId agentId,
    long deadline,
    CompletableFuture<Void> cancelled,
    CompletableFuture<Void> delivered) {
  /** A caller for a step that must reach the browser even if the agent disconnects. */
  public static Caller uncancellable(AgentId agentId, long deadline) {
    return new Caller(agentId, deadline, new CompletableFuture<>(), new CompletableFuture<>());
  }

  /** The same caller, for a step that must end by {@code time}. */
  public Caller withDeadline(long time) {
    return new Caller(agentId, Math.min(deadline, time), cancelled, delivered);
  }
}
