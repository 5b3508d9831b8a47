package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Json;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One of an account's agents. It calls tools over HTTP, and holds no thread while it waits. */
public final class SimulatedAgent {
  public final String id;

  /** The site that it works on, which is also the name of its identity. */
  public final String host;

  private final HttpConnectionPool connections;
  private final String token;
  private Runnable abortCall = () -> {};
  private long calls;

  public SimulatedAgent(HttpConnectionPool connections, Account account, int which) {
    this.connections = connections;
    id = account.agentId(which);
    token = account.token(which);
    host = Account.HOSTS.get(which);
  }

  public CompletableFuture<CallResult> call(String tool, Map<String, ?> arguments) {
    var params = Map.of("name", tool, "arguments", arguments);
    var request = Map.of("jsonrpc", "2.0", "id", ++calls, "method", "tools/call", "params", params);
    var answer = new CompletableFuture<CallResult>();
    abortCall =
        connections.post(token, Json.text(request), body -> answer.complete(CallResult.of(body)));
    return answer;
  }

  public CompletableFuture<CallResult> open() {
    return call("browser_open", Map.of("url", "https://" + host + "/inbox"));
  }

  /** Cuts the connection of its latest call, if that is still unanswered. */
  public void abortCall() {
    abortCall.run();
  }
}
