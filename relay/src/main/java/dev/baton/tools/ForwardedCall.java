package dev.baton.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.access.Workspace;
import dev.baton.cluster.Exchange;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tool call as one relay passes it to another. The first relay has authenticated the agent.
 *
 * @param browserId the browser that the receiver must have; null if any relay can run the call
 * @param ageNanos how long ago the agent sent it, since two relays share no clock
 */
record ForwardedCall(
    String tool,
    Map<String, ?> arguments,
    @Nullable BrowserId browserId,
    AgentId agentId,
    String agentName,
    List<HeldRole> roles,
    long ageNanos,
    String callId,
    List<String> unansweredCallIds,
    @Nullable CallNumber number) {
  record HeldRole(Workspace workspace, Role role) {}

  static ForwardedCall of(
      Tool tool, CallerContext context, Map<String, ?> arguments, @Nullable BrowserId browserId) {
    Agent agent = context.agent();
    return new ForwardedCall(
        tool.name(),
        arguments,
        browserId,
        agent.id(),
        agent.name(),
        agent.roles().entrySet().stream()
            .map(held -> new HeldRole(held.getKey(), held.getValue()))
            .toList(),
        System.nanoTime() - context.sent().latestNanos(),
        context.sent().callId(),
        context.sent().unansweredCallIds(),
        context.number());
  }

  CallerContext toContext(Exchange exchange) {
    var byWorkspace = new LinkedHashMap<Workspace, Role>();
    roles.forEach(held -> byWorkspace.put(held.workspace, held.role));
    return new CallerContext(
        new Agent(agentId, agentName, byWorkspace),
        new SendTime(System.nanoTime() - ageNanos, callId, unansweredCallIds),
        exchange.cancelled(),
        requireNonNullElse(exchange.delivered(), completedFuture(null)),
        number,
        exchange.queued());
  }

  /** Without the arguments, which hold typed values. */
  @Override
  public String toString() {
    return tool;
  }
}
