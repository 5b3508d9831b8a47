package dev.baton.notify;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Leases;
import dev.baton.cluster.SharedMap;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffNotifier;
import dev.baton.handoff.HandoffStore;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import dev.baton.store.StoreException;
import dev.baton.time.Scheduler;
import dev.baton.url.RelayAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each waiting handoff's notice and reminder to its workspace's webhook, or else the relay's.
 * A message is repeated only if its delivery was not stored.
 */
public final class Notifications implements HandoffNotifier {
  private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);

  /**
   * How old a handoff must be before {@link #catchUp} announces it: longer than a browser may take
   * to refuse it.
   */
  private static final Duration CATCH_UP_DELAY = Duration.ofSeconds(3);

  private static final Duration STORE_RETRY_DELAY = Duration.ofSeconds(5);
  private static final String LEASE = "webhook ";
  private static final String TEST_KEY = "test";

  /** A service's Retry-After, which applies to every handoff sent to that webhook. */
  private record Pause(long until, String why) {}

  private final Database database;
  private final AccessStores access;
  private final HandoffStore handoffs;
  private final @Nullable Webhook relayWebhook;
  private final RelayAddress address;
  private final Scheduler scheduler;
  private final WebhookStore webhooks;
  private final OutboxStore outbox;
  private final WebhookClient client;
  private final Map<String, CompletableFuture<Boolean>> inFlight = new ConcurrentHashMap<>();
  private final SharedMap<Pause> pauses;
  private final Leases leases;
  private volatile boolean stopping;

  public Notifications(
      Database database,
      Cluster cluster,
      AccessStores access,
      HandoffStore handoffs,
      @Nullable Webhook relayWebhook,
      RelayAddress address,
      Scheduler scheduler,
      Clock clock) {
    this.database = database;
    this.access = access;
    this.handoffs = handoffs;
    this.relayWebhook = relayWebhook;
    this.address = address;
    this.scheduler = scheduler;
    webhooks = new WebhookStore(database, clock);
    outbox = new OutboxStore(database);
    client = new WebhookClient(clock);
    leases = cluster.leases();
    pauses = cluster.maps().create("webhook.pauses", Pause.class, 10_000, Duration.ofHours(1));
    if (relayWebhook == null) {
      webhooks.remove(WebhookStore.RELAY);
    } else {
      webhooks.set(WebhookStore.RELAY, relayWebhook);
      webhooks.setTestWanted(false);
    }
  }

  public WebhookStore webhooks() {
    return webhooks;
  }

  /** The webhook that is notified of a workspace's handoffs. */
  public Optional<Webhook> webhookOf(long workspaceId) {
    return webhooks.find(workspaceId).or(() -> Optional.ofNullable(relayWebhook));
  }

  @Override
  public boolean startNotifying(HandoffId id) {
    Handoff handoff = handoffs.find(id).orElse(null);
    if (handoff == null || webhookOf(handoff.workspaceId()).isEmpty()) {
      return false;
    }
    long remindAt = RetrySchedule.reminderTime(handoff, scheduler.now());
    if (handoff.state() == HandoffState.WAITING && outbox.find(id).isEmpty()) {
      outbox.add(id, scheduler.now(), remindAt);
      sendIfDue(id);
    } else if (handoff.state() == HandoffState.WAITING) {
      // A repeated call may have shortened the handoff's time.
      outbox.remindBy(id, remindAt);
    }
    return outbox
        .find(id)
        .filter(entry -> entry.failure() == null)
        .filter(entry -> entry.delivered() || !hasFailed(handoff.workspaceId()))
        .isPresent();
  }

  private boolean hasFailed(long workspaceId) {
    return webhooks.statusFor(workspaceId).filter(WebhookStatus::failed).isPresent();
  }

  /** Why the latest message about the handoff did not arrive. */
  public Optional<String> failureOf(HandoffId id) {
    return outbox.find(id).map(OutboxStore.Entry::failure);
  }

  /** Sends retries and reminders, and the test that a command has asked for. */
  public void sendDue() {
    outbox.findDue(scheduler.now()).forEach(this::sendIfDue);
    if (relayWebhook != null && webhooks.isTestWanted()) {
      startUnlessRunning(TEST_KEY, this::testIfWanted);
    }
  }

  /**
   * Announces the handoffs that no tool call announced: those from before a crash, or from before
   * their webhook was set.
   */
  public void catchUp() {
    outbox.unscheduleEnded();
    outbox
        .findUnannounced(scheduler.now() - CATCH_UP_DELAY.toMillis(), scheduler.now())
        .forEach(this::startNotifying);
  }

  /** Sends a test, and records the result. */
  public CompletableFuture<Delivery> test(Webhook webhook) {
    return client
        .test(webhook, address.link("/"))
        .thenApply(
            delivery -> {
              webhooks.record(webhook, delivery);
              return delivery;
            });
  }

  private CompletableFuture<?> testIfWanted() {
    return relayWebhook == null || !webhooks.isTestWanted()
        ? completedFuture(false)
        : test(relayWebhook)
            .thenCompose(delivery -> storeWithRetry(TEST_KEY, () -> webhooks.setTestWanted(false)));
  }

  private void sendIfDue(HandoffId id) {
    startUnlessRunning(
        id.value(),
        () -> {
          OutboxStore.Entry entry = outbox.find(id).orElse(null);
          Handoff handoff = handoffs.find(id).orElse(null);
          if (entry == null
              || requireNonNullElse(entry.dueAt(), Long.MAX_VALUE) > scheduler.now()
              || handoff == null
              || handoff.state() != HandoffState.WAITING) {
            return completedFuture(false);
          }
          return webhookOf(handoff.workspaceId())
              .map(webhook -> send(webhook, entry, handoff))
              .orElse(completedFuture(false));
        });
  }

  private CompletableFuture<Boolean> send(
      Webhook webhook, OutboxStore.Entry entry, Handoff handoff) {
    Pause pause = pauses.find(webhook.fingerprint()).orElse(null);
    if (pause != null && pause.until > scheduler.now()) {
      return storeWithRetry(
          handoff.id().value(),
          () -> outbox.update(RetrySchedule.postpone(entry, pause.until, pause.why)));
    }
    var message =
        new Message(
            entry.reminder() ? Message.Kind.REMINDER : Message.Kind.NOTICE,
            handoff.link(),
            access.agents().get(handoff.agentId()).name(),
            access.identities().get(handoff.identityId()).name(),
            requireNonNullElse(handoff.reason(), ""));
    return client
        .send(webhook, message)
        .thenCompose(delivery -> recordDelivery(webhook, entry, handoff, delivery));
  }

  private CompletableFuture<Boolean> recordDelivery(
      Webhook webhook, OutboxStore.Entry entry, Handoff handoff, Delivery delivery) {
    long now = scheduler.now();
    if (delivery.failed()) {
      LOG.warn("Handoff {} did not reach its webhook. {}.", handoff.id(), delivery.summary());
    }
    if (!delivery.retryAfter().isZero()) {
      pauses.put(
          webhook.fingerprint(),
          new Pause(now + delivery.retryAfter().toMillis(), delivery.summary()));
    }
    return storeWithRetry(
        handoff.id().value(),
        () -> {
          outbox.update(
              RetrySchedule.afterAttempt(
                  entry, delivery, handoffs.find(handoff.id()).orElse(handoff), now));
          webhooks.record(webhook, delivery);
        });
  }

  /** Retries until the write succeeds, since a message whose result is not stored is sent again. */
  private CompletableFuture<Boolean> storeWithRetry(String key, Runnable change) {
    try {
      database.atomicallyOn(
          LEASE + key,
          () ->
              leases.whileHeld(
                  LEASE + key,
                  () -> {
                    change.run();
                    return true;
                  }));
      return completedFuture(true);
    } catch (StoreException e) {
      var later = new CompletableFuture<Boolean>();
      scheduler.runAfter(STORE_RETRY_DELAY, () -> later.complete(true));
      return later.thenCompose(due -> storeWithRetry(key, change));
    }
  }

  /** Starts {@code work} unless the last work with this key is still running, on any relay. */
  private void startUnlessRunning(String key, Supplier<CompletableFuture<?>> work) {
    var done = new CompletableFuture<Boolean>();
    if (inFlight.putIfAbsent(key, done) == null) {
      var unused =
          completedFuture(stopping)
              .thenCompose(stop -> stop ? completedFuture(false) : withLease(LEASE + key, work))
              .whenComplete(
                  (result, error) -> {
                    if (error != null && !stopping) {
                      LOG.warn(
                          "A delivery failed. {}", FailureException.failureOf(error).message());
                    }
                    inFlight.remove(key);
                    done.complete(true);
                  });
    }
  }

  private CompletableFuture<Boolean> withLease(String name, Supplier<CompletableFuture<?>> work) {
    return leases.tryAcquire(name)
        ? completedFuture(name)
            .thenCompose(held -> work.get().thenApply(any -> true))
            .whenComplete((done, error) -> leases.release(name))
        : completedFuture(false);
  }

  /** Starts no more deliveries, and waits up to {@code timeout} for those in flight. */
  public void stop(Duration timeout) {
    stopping = true;
    CompletableFuture.allOf(inFlight.values().toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> true)
        .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
