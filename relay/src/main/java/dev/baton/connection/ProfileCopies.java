package dev.baton.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Browser;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Topic;
import dev.baton.protocol.BrowserId;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Tells a browser that reconnects from a second copy of its profile. The connection that was there
 * first stays, on whichever relay, if it is from another run of the browser and still answers.
 */
final class ProfileCopies {
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);

  private record Newcomer(BrowserId browserId, String runId) {}

  private static final Topic<Newcomer, Boolean> IS_IN_USE =
      new Topic<>("browser.in_use", Newcomer.class, Boolean.class, PROBE_TIMEOUT.plusMillis(500));

  private final Connections connections;
  private final Cluster cluster;

  ProfileCopies(Connections connections, Cluster cluster) {
    this.connections = connections;
    this.cluster = cluster;
    cluster
        .peers()
        .serve(IS_IN_USE, (newcomer, exchange) -> isInUseHere(newcomer.browserId, newcomer.runId));
  }

  CompletableFuture<Boolean> isAnotherConnected(Browser browser, String runId) {
    return Optional.ofNullable(browser.relay())
        .flatMap(cluster.members()::findOther)
        .map(
            relay ->
                cluster
                    .peers()
                    .ask(relay, IS_IN_USE, new Newcomer(browser.id(), runId))
                    .exceptionally(unanswered -> false))
        .orElse(completedFuture(false))
        .thenCompose(inUse -> inUse ? completedFuture(true) : isInUseHere(browser.id(), runId));
  }

  private CompletableFuture<Boolean> isInUseHere(BrowserId id, String runId) {
    Connection other =
        connections.find(id).filter(first -> !first.runId.equals(runId)).orElse(null);
    if (other == null) {
      return completedFuture(false);
    }
    return other
        .probe(PROBE_TIMEOUT)
        .thenCompose(
            alive -> {
              if (alive) {
                return completedFuture(true);
              }
              other.close();
              // A third copy may have connected meanwhile.
              return isInUseHere(id, runId);
            });
  }
}
