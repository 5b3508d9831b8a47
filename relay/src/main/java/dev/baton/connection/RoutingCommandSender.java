package dev.baton.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Exchange;
import dev.baton.cluster.Member;
import dev.baton.cluster.PeerException;
import dev.baton.cluster.Topic;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.CommandKind;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Wire;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Sends a command to a browser on any relay. Most tool calls are passed whole to their browser's
 * relay; this serves those that involve several browsers, and those whose browser moves midway.
 */
public final class RoutingCommandSender implements CommandSender {
  /** {@code frame} is in the extension's own format. */
  private record ForBrowser(BrowserId browserId, String frame) {}

  private static final Topic<ForBrowser, JsonNode> COMMAND =
      new Topic<>("command", ForBrowser.class, JsonNode.class, Duration.ofSeconds(55));
  private static final Topic<ForBrowser, Boolean> FRAME =
      new Topic<>("frame", ForBrowser.class, Boolean.class, Duration.ofSeconds(5));

  /** Longer than the other relay waits for the browser after the deadline. */
  private static final Duration ANSWER_MARGIN = Duration.ofSeconds(2);

  private final CommandSender local;
  private final BrowserLocator locator;
  private final BrowserStore browsers;
  private final Cluster cluster;
  private final Scheduler scheduler;

  /** {@code local} reaches this relay's own browsers. */
  public RoutingCommandSender(
      CommandSender local,
      BrowserLocator locator,
      BrowserStore browsers,
      Cluster cluster,
      Scheduler scheduler) {
    this.local = local;
    this.locator = locator;
    this.browsers = browsers;
    this.cluster = cluster;
    this.scheduler = scheduler;
    cluster.peers().serve(COMMAND, this::serveCommand);
    cluster.peers().serve(FRAME, (sent, exchange) -> sendHere(sent.browserId, decode(sent.frame)));
  }

  @Override
  public <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command) {
    return locator.run(
        browserId,
        caller.deadline(),
        new BrowserLocator.Work<>(
            () -> local.call(browserId, caller, command),
            relay -> callOn(relay, browserId, caller, command),
            CompletableFuture::failedFuture,
            () -> {}));
  }

  private <R> CompletableFuture<R> callOn(
      Member relay, BrowserId browserId, Caller caller, Command<R> command) {
    long now = scheduler.now();
    if (caller.cancelled().isDone() || now >= caller.deadline()) {
      return failedFuture(NoAnswerFailures.notSent());
    }
    // The guard against a repeat is on the browser's relay, so the whole call has to go there.
    if (CommandKind.of(command.getClass()).needsDeliveryConfirmation()) {
      return failedFuture(new FailureException(NoAnswerFailures.MOVED));
    }
    var call = new FromRelay.Call(0, caller.agentId(), now, caller.deadline(), command);

    CompletableFuture<JsonNode> answer =
        cluster
            .peers()
            .ask(
                relay,
                COMMAND,
                new ForBrowser(browserId, Wire.encode(call)),
                new Exchange(caller.cancelled(), null, null));
    Scheduler.Timer timer =
        scheduler.runAt(
            caller.deadline() + ANSWER_MARGIN.toMillis(),
            () -> answer.completeExceptionally(NoAnswerFailures.timedOut(command)));
    return answer
        .whenComplete((result, error) -> timer.cancel())
        .exceptionallyCompose(
            error ->
                failedFuture(
                    PeerException.isLost(error) ? NoAnswerFailures.stopped(command) : error))
        .thenApply(result -> decodeResult(command, result));
  }

  private CompletableFuture<JsonNode> serveCommand(ForBrowser sent, Exchange exchange) {
    if (!locator.isHere(sent.browserId)) {
      throw PeerException.notRun();
    }
    var call = (FromRelay.Call) decode(sent.frame);
    var caller =
        new Caller(
            call.agentId(),
            // The two relays' clocks may differ.
            scheduler.now() + call.deadline() - call.sentAt(),
            exchange.cancelled(),
            new CompletableFuture<>());
    return local.call(sent.browserId, caller, call.command()).thenApply(Wire::encodeResult);
  }

  @Override
  public boolean sendFrame(BrowserId browserId, FromRelay frame) {
    if (local.sendFrame(browserId, frame)) {
      return true;
    }
    if (findElsewhere(browserId).isEmpty()) {
      return false;
    }
    var sent = new ForBrowser(browserId, Wire.encode(frame));
    var unused =
        locator.run(
            browserId,
            Long.MAX_VALUE,
            new BrowserLocator.Work<>(
                () -> sendHere(browserId, frame),
                relay -> cluster.peers().ask(relay, FRAME, sent),
                offline -> completedFuture(false),
                () -> {}));
    return true;
  }

  private CompletableFuture<Boolean> sendHere(BrowserId browserId, FromRelay frame) {
    return local.sendFrame(browserId, frame)
        ? completedFuture(true)
        : failedFuture(PeerException.notRun());
  }

  @Override
  public boolean isOnline(BrowserId browserId) {
    return local.isOnline(browserId) || findElsewhere(browserId).isPresent();
  }

  @Override
  public boolean isPaused(BrowserId browserId) {
    return local.isPaused(browserId)
        || findElsewhere(browserId).filter(Browser::paused).isPresent();
  }

  @Override
  public boolean isTooOldForDevices(BrowserId browserId) {
    return local.isTooOldForDevices(browserId)
        || findElsewhere(browserId).filter(browser -> !browser.supportsDevices()).isPresent();
  }

  /** The browser, if it is connected to another relay, or on its way from one that stops. */
  private Optional<Browser> findElsewhere(BrowserId id) {
    return cluster.members().isShared() && !local.isOnline(id)
        ? Optional.of(browsers.get(id)).filter(browser -> browser.relay() != null)
        : Optional.empty();
  }

  private static FromRelay decode(String frame) {
    try {
      return Wire.decode(frame, FromRelay.class);
    } catch (JsonProcessingException e) {
      throw FailureException.invalid(
          "The browser's relay is too old for this. Update every relay.");
    }
  }

  private static <R> R decodeResult(Command<R> command, JsonNode result) {
    try {
      return Wire.decodeResult(command, result);
    } catch (JsonProcessingException e) {
      throw NoAnswerFailures.unreadable(command);
    }
  }
}
