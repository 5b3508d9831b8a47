package dev.baton.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Forwards MCP messages between a client's standard streams and a relay. Its only state is the
 * calls in flight, so it works with any MCP revision and survives a relay restart. Each request
 * gets exactly one response, unless it is cancelled.
 */
public final class Bridge {
  /** How long to wait for outstanding responses once the input has ended. */
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(3);

  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":\"bridge\",\"method\":\"ping\"}";
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private record PendingLine(
      JsonRpcLine line, CompletableFuture<ForwardResult> outcome, CompletableFuture<?> handled) {}

  private final RelayClient relay;
  private final OfflineResults offline;
  private final PrintStream out;
  private final Consumer<String> warn;
  private final Set<PendingLine> pendingLines = ConcurrentHashMap.newKeySet();
  private final UnansweredCalls unanswered = new UnansweredCalls();
  private String lastWarning = "";

  /** {@code warn} shows why the relay cannot be used. The same warning is not repeated in a row. */
  public Bridge(RelayClient relay, String version, OutputStream out, Consumer<String> warn) {
    this.offline = new OfflineResults(version);
    this.relay = relay;
    this.out = new PrintStream(out, false, UTF_8);
    this.warn = warn;
  }

  /** Runs until the input ends. Returns false if the last message could not be forwarded. */
  public boolean run(InputStream in) throws IOException {
    // Reports a missing relay or a bad token before the client's first request.
    send(JsonRpcLine.parse(PING).orElseThrow(), "", outcome -> {});
    var lines = new BufferedReader(new InputStreamReader(unanswered.wrapInput(in), UTF_8));
    for (String text = lines.readLine(); text != null; text = lines.readLine()) {
      if (!text.isBlank()) {
        JsonRpcLine.parse(text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text)
            .ifPresentOrElse(
                this::forward,
                () ->
                    write(
                        JsonRpcLine.error(JsonRpcLine.PARSE_ERROR, "That line is not JSON.")
                            .toString()));
      }
    }
    CompletableFuture.allOf(
            pendingLines.stream().map(PendingLine::handled).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, DRAIN_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
        .join();
    for (PendingLine pending : pendingLines) {
      if (pending.outcome.cancel(true)) {
        warnIfFailed(
            new ForwardResult.Failed(
                "The input ended, so a call that had no answer yet was cancelled."));
      }
    }
    synchronized (this) {
      return lastWarning.isEmpty();
    }
  }

  private void forward(JsonRpcLine line) {
    String revision = line.revision();
    if (line.method().equals("notifications/cancelled")) {
      JsonNode id = line.json().at("/params/requestId");
      for (PendingLine pending : pendingLines) {
        if (id.equals(pending.line.json().get("id"))) {
          // Closing the connection cancels the call even if the notification overtakes its request,
          // but the relay notices that later.
          pending.outcome.cancel(true);
          revision = pending.line.revision();
        }
      }
    }
    send(line, revision, outcome -> writeResponse(line, outcome));
  }

  private void send(JsonRpcLine line, String revision, Consumer<ForwardResult> onResult) {
    var answered = new CompletableFuture<Boolean>();
    CompletableFuture<ForwardResult> outcome =
        relay.send(
            line,
            revision,
            unanswered.add(line, answered),
            notification -> write(notification.text()));
    CompletableFuture<?> handled =
        outcome
            .whenComplete((result, cancelled) -> answered.complete(true))
            .thenAccept(onResult.andThen(this::warnIfFailed))
            .exceptionally(cancelled -> null);
    var pending = new PendingLine(line, outcome, handled);
    pendingLines.add(pending);
    var unused = handled.thenRun(() -> pendingLines.remove(pending));
  }

  private void writeResponse(JsonRpcLine line, ForwardResult outcome) {
    if (outcome instanceof ForwardResult.Failed failed) {
      line.respondToEach(request -> offlineResponse(request, failed))
          .ifPresent(all -> write(all.toString()));
    } else if (outcome instanceof ForwardResult.Answered answered) {
      JsonNode json = answered.response().json();
      if (json.path("id").isNull() && !line.requests().isEmpty()) {
        // The relay refused the line without parsing it. The client needs an error with its
        // request's id, or it waits forever.
        JsonNode error = json.path("error");
        line.respondToEach(
                request ->
                    JsonRpcLine.error(error.path("code").asInt(), error.path("message").asText()))
            .ifPresent(errors -> write(errors.toString()));
      } else if (!line.isNotification()) {
        write(answered.response().text());
      }
    }
  }

  private ObjectNode offlineResponse(JsonNode request, ForwardResult.Failed failed) {
    Optional<JsonNode> result = failed.relayIsDown() ? offline.of(request) : Optional.empty();
    return result
        .map(JsonRpcLine::result)
        .orElseGet(() -> JsonRpcLine.error(JsonRpcLine.NOT_DELIVERED, failed.message()));
  }

  private synchronized void warnIfFailed(ForwardResult outcome) {
    String before = lastWarning;
    lastWarning = outcome instanceof ForwardResult.Failed failed ? failed.message() : "";
    if (!lastWarning.isEmpty() && !lastWarning.equals(before)) {
      warn.accept(lastWarning);
    }
  }

  private void write(String message) {
    synchronized (out) {
      out.print(message + "\n");
      out.flush();
    }
  }
}
