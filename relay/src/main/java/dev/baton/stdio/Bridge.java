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
 * Carries MCP between a client's standard streams and a relay. It keeps nothing but the calls in
 * flight, so it speaks whichever revision the client does and outlasts a restart of the relay. Each
 * request gets exactly one answer, unless it is cancelled.
 */
public final class Bridge {
  /** How long answers are still waited for once the input has ended. */
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(3);

  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":\"bridge\",\"method\":\"ping\"}";
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private record Trip(
      JsonRpcLine line, CompletableFuture<ForwardResult> outcome, CompletableFuture<?> told) {}

  private final RelayClient relay;
  private final OfflineResults offline;
  private final PrintStream out;
  private final Consumer<String> complain;
  private final Set<Trip> trips = ConcurrentHashMap.newKeySet();
  private final UnansweredCalls unanswered = new UnansweredCalls();
  private String complaint = "";

  /** {@code complain} tells the person, once, each time that the relay cannot be used. */
  public Bridge(RelayClient relay, String version, OutputStream out, Consumer<String> complain) {
    this.offline = new OfflineResults(version);
    this.relay = relay;
    this.out = new PrintStream(out, false, UTF_8);
    this.complain = complain;
  }

  /** Returns when the input has ended: true unless the relay could not be used at the last. */
  public boolean run(InputStream in) throws IOException {
    // Tells of a missing relay or a bad token before a client has asked anything.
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
    CompletableFuture.allOf(trips.stream().map(Trip::told).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, LAST_ANSWERS.toSeconds(), TimeUnit.SECONDS)
        .join();
    for (Trip trip : trips) {
      if (trip.outcome.cancel(true)) {
        note(
            new ForwardResult.Failed(
                "The input ended, so a call that had no answer yet was cancelled."));
      }
    }
    synchronized (this) {
      return complaint.isEmpty();
    }
  }

  private void forward(JsonRpcLine line) {
    String revision = line.revision();
    if (line.method().equals("notifications/cancelled")) {
      JsonNode id = line.json().at("/params/requestId");
      for (Trip trip : trips) {
        if (id.equals(trip.line.json().get("id"))) {
          // Hanging up works even if the notification overtakes its request, but is noticed later.
          trip.outcome.cancel(true);
          revision = trip.line.revision();
        }
      }
    }
    send(line, revision, outcome -> answer(line, outcome));
  }

  private void send(JsonRpcLine line, String revision, Consumer<ForwardResult> tell) {
    var answered = new CompletableFuture<Boolean>();
    CompletableFuture<ForwardResult> outcome =
        relay.send(
            line,
            revision,
            unanswered.add(line, answered),
            notification -> write(notification.text()));
    CompletableFuture<?> told =
        outcome
            .whenComplete((ending, cancelled) -> answered.complete(true))
            .thenAccept(tell.andThen(this::note))
            .exceptionally(cancelled -> null);
    var trip = new Trip(line, outcome, told);
    trips.add(trip);
    var unused = told.thenRun(() -> trips.remove(trip));
  }

  private void answer(JsonRpcLine line, ForwardResult outcome) {
    if (outcome instanceof ForwardResult.Failed failed) {
      line.respondToEach(request -> withoutRelay(request, failed))
          .ifPresent(all -> write(all.toString()));
    } else if (outcome instanceof ForwardResult.Answered answered) {
      JsonNode json = answered.response().json();
      if (json.path("id").isNull() && !line.requests().isEmpty()) {
        // The relay refused it unread, and without the id the client would wait for ever.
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

  private ObjectNode withoutRelay(JsonNode request, ForwardResult.Failed failed) {
    Optional<JsonNode> result = failed.relayIsDown() ? offline.of(request) : Optional.empty();
    return result
        .map(JsonRpcLine::result)
        .orElseGet(() -> JsonRpcLine.error(JsonRpcLine.NOT_DELIVERED, failed.message()));
  }

  private synchronized void note(ForwardResult outcome) {
    String before = complaint;
    complaint = outcome instanceof ForwardResult.Failed failed ? failed.message() : "";
    if (!complaint.isEmpty() && !complaint.equals(before)) {
      complain.accept(complaint);
    }
  }

  private void write(String message) {
    synchronized (out) {
      out.print(message + "\n");
      out.flush();
    }
  }
}
