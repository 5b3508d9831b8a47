package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Json;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/** One of an account's agents. It calls tools over HTTP, and holds no thread while it waits. */
public final class SimulatedAgent {
  public final String id;

  /** The site that it works on, which is also the name of its identity. */
  public final String host;

  private final HttpConnectionPool connections;
  private final IntSupplier ports;
  private final String token;
  private Runnable abortCall = () -> {};
  private long calls;

  /** {@code ports} gives the port for each call. */
  public SimulatedAgent(
      HttpConnectionPool connections, IntSupplier ports, Account account, int which) {
    this.ports = ports;
    this.connections = connections;
    id = account.agentId(which);
    token = account.token(which);
    host = Account.HOSTS.get(which);
  }

  public CompletableFuture<CallResult> call(String tool, Map<String, ?> arguments) {
    var params = Map.of("name", tool, "arguments", arguments);
    var request = Map.of("jsonrpc", "2.0", "id", ++calls, "method", "tools/call", "params", params);
    var answer = new CompletableFuture<CallResult>();
    abortCall = connections.post(ports.getAsInt(), token, Json.text(request), answer::complete);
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
