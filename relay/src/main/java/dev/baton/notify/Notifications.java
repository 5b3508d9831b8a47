package dev.baton.notify;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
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
 * A message is repeated only if no answer to it was stored.
 */
public final class Notifications implements HandoffNotifier {
  private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);

  /** Longer than a browser may take to refuse a new handoff. */
  private static final Duration OFFER = Duration.ofSeconds(3);

  private static final Duration STORE_AGAIN = Duration.ofSeconds(5);
  private static final String TEST = "test";

  /** A service's Retry-After, which holds for every handoff. */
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
  private final Map<String, Pause> pauses = new ConcurrentHashMap<>();
  private volatile boolean stopping;

  public Notifications(
      Database database,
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

  /** The webhook that hears of a workspace's handoffs. */
  public Optional<Webhook> webhookOf(long workspaceId) {
    return webhooks.find(workspaceId).or(() -> Optional.ofNullable(relayWebhook));
  }

  @Override
  public boolean announce(HandoffId id) {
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
    outbox.due(scheduler.now()).forEach(this::sendIfDue);
    if (relayWebhook != null && webhooks.isTestWanted()) {
      once(TEST, this::testIfWanted);
    }
  }

  /** Announces what no call has: handoffs from before a crash, or from before their webhook. */
  public void catchUp() {
    outbox.dropEnded();
    outbox.missing(scheduler.now() - OFFER.toMillis(), scheduler.now()).forEach(this::announce);
  }

  /** Sends a test, and notes how it went. */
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
        : test(relayWebhook).thenCompose(delivery -> store(() -> webhooks.setTestWanted(false)));
  }

  private void sendIfDue(HandoffId id) {
    once(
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
    Pause pause = pauses.get(webhook.fingerprint());
    if (pause != null && pause.until > scheduler.now()) {
      return store(() -> outbox.update(RetrySchedule.postponed(entry, pause.until, pause.why)));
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
        .thenCompose(delivery -> finish(webhook, entry, handoff, delivery));
  }

  private CompletableFuture<Boolean> finish(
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
    return store(
        () -> {
          outbox.update(
              RetrySchedule.after(
                  entry, delivery, handoffs.find(handoff.id()).orElse(handoff), now));
          webhooks.record(webhook, delivery);
        });
  }

  /** Tries until the disk takes it, since a message whose answer is not stored is sent again. */
  private CompletableFuture<Boolean> store(Runnable change) {
    try {
      database.atomically(change);
      return completedFuture(true);
    } catch (StoreException e) {
      var later = new CompletableFuture<Boolean>();
      scheduler.runAfter(STORE_AGAIN, () -> later.complete(true));
      return later.thenCompose(due -> store(change));
    }
  }

  /** Starts {@code work} unless the last work with this key is still under way. */
  private void once(String key, Supplier<CompletableFuture<?>> work) {
    var done = new CompletableFuture<Boolean>();
    if (inFlight.putIfAbsent(key, done) == null) {
      var unused =
          completedFuture(stopping)
              .thenCompose(
                  stop -> stop ? completedFuture(false) : work.get().thenApply(any -> true))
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

  /** Starts nothing more, and waits for the answers to what has been sent. */
  public void stop(Duration patience) {
    stopping = true;
    CompletableFuture.allOf(inFlight.values().toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> true)
        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
