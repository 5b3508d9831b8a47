package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Calls tools for the REST API, with the same checks and result fields as over MCP. */
public record RestCalls(Tools tools, CallRouter calls) {
  /** A tool's {@code structuredContent} and {@code isError}. */
  public record Result(Map<String, Object> fields, boolean failed) {}

  public CompletableFuture<Result> call(String name, Agent agent, Map<String, ?> arguments) {
    Tool tool = tools.find(name).orElseThrow();
    return calls
        .call(
            tool,
            new CallerContext(
                agent,
                SendTime.now(),
                new CompletableFuture<>(),
                completedFuture(null),
                null,
                null),
            arguments)
        .thenApply(reply -> new Result(reply.fields(), reply.isError()));
  }
}
