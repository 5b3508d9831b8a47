package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Json;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One of a resident's agents. It calls tools over HTTP, and holds no thread while it waits. */
public final class SimulatedAgent {
  public final String id;

  /** The site that it works on, which is also the name of its identity. */
  public final String host;

  private final HttpLines lines;
  private final String token;
  private Runnable hangUp = () -> {};
  private long calls;

  public SimulatedAgent(HttpLines lines, Resident resident, int which) {
    this.lines = lines;
    id = resident.agentId(which);
    token = resident.token(which);
    host = Resident.HOSTS.get(which);
  }

  public CompletableFuture<Answer> call(String tool, Map<String, ?> arguments) {
    var params = Map.of("name", tool, "arguments", arguments);
    var request = Map.of("jsonrpc", "2.0", "id", ++calls, "method", "tools/call", "params", params);
    var answer = new CompletableFuture<Answer>();
    hangUp = lines.post(token, Json.text(request), body -> answer.complete(Answer.of(body)));
    return answer;
  }

  public CompletableFuture<Answer> open() {
    return call("browser_open", Map.of("url", "https://" + host + "/inbox"));
  }

  /** Cuts the connection of its latest call, if that is still unanswered. */
  public void hangUp() {
    hangUp.run();
  }
}
