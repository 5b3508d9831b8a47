package dev.baton.connection;

import dev.baton.protocol.AgentId;
import java.util.concurrent.CompletableFuture;

/**
 * On whose behalf a command runs, and for how long.
 *
 * @param deadline one for all the steps of a tool call
 * @param cancelled completes if nobody wants the answer any more
 */
public record Caller(AgentId agentId, long deadline, CompletableFuture<Void> cancelled) {
  /** For a step that must reach the browser even if the agent hangs up. */
  public static Caller steadfast(AgentId agentId, long deadline) {
    return new Caller(agentId, deadline, new CompletableFuture<>());
  }

  /** The same caller, for a step that must end by {@code time}. */
  public Caller until(long time) {
    return new Caller(agentId, Math.min(deadline, time), cancelled);
  }
}
