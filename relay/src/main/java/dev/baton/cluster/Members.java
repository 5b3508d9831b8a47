package dev.baton.cluster;

import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.failure.FailureException;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this relay's row in the database, and knows the other relays' rows. A relay that stops
 * renewing its row is removed by the others. If it wakes after that, it gives up its work and joins
 * under a new number.
 */
public final class Members {
  private static final Logger LOG = LoggerFactory.getLogger(Members.class);
  private static final Duration RENEWAL_INTERVAL = Duration.ofSeconds(1);
  private static final Pattern TAGGED = Pattern.compile("(\\d{1,18})_.+");

  private final MemberStore store;
  private final boolean shared;
  private final Clock clock;
  private final List<Runnable> changeListeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> renewalListeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> lossListeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> rejoinListeners = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lease").build());

  private volatile Member self;
  private volatile List<Member> others = List.of();
  private volatile boolean stopping;
  private long lastRenewalNanos;
  private long unbrokenSinceNanos;

  /** The lock on the data folder shows that an earlier relay on that folder has ended. */
  Members(Database database, String url, String folderId, Clock clock) {
    this.store = new MemberStore(database);
    this.shared = database.isShared();
    this.clock = clock;
    store.remove(
        store.list().stream().filter(each -> !shared || each.folder().equals(folderId)).toList(),
        clock.millis());
    self = store.add(url, folderId, false);
    refresh();
  }

  public Member self() {
    return self;
  }

  /** The oldest first. */
  public List<Member> others() {
    return others;
  }

  public boolean isShared() {
    return shared;
  }

  public boolean isAlone() {
    return others.isEmpty();
  }

  public boolean isStopping() {
    return stopping;
  }

  /** Another relay. One that is newer than all known ones may have joined a moment ago. */
  public Optional<Member> findOther(long number) {
    if (shared
        && number > self.number()
        && others.stream().allMatch(each -> each.number() < number)) {
      refresh();
    }
    return others.stream().filter(each -> each.number() == number).findFirst();
  }

  /** The other relay that runs on the data folder with this id. */
  public Optional<Member> findOtherOn(String folderId) {
    return self.folder().equals(folderId)
        ? Optional.empty()
        : Streams.findLast(others.stream().filter(each -> each.folder().equals(folderId)));
  }

  /** The relays that take new work, this one included. */
  private Stream<Member> serving() {
    return Stream.concat(
        stopping ? Stream.empty() : Stream.of(self), others.stream().filter(Member::serving));
  }

  /** The relay that does what only one should, if it is another. That is the oldest. */
  public Optional<Member> findOtherLeader() {
    return serving().min(Comparator.comparingLong(Member::number)).filter(this::isOther);
  }

  /** For a moment two relays can both think so. A leader's work must be safe to repeat. */
  public boolean isLeader() {
    return !stopping && findOtherLeader().isEmpty();
  }

  /** The relay that all relays choose for {@code key}, if it is another. */
  public Optional<Member> findOtherFor(String key) {
    return serving()
        .max(
            Comparator.comparingInt(
                each -> Hashing.murmur3_32_fixed().hashUnencodedChars(each.number() + key).asInt()))
        .filter(this::isOther);
  }

  private boolean isOther(Member member) {
    return member.number() != self.number();
  }

  /** A secret that names this relay, for a request that only this relay can answer. */
  public String newTaggedSecret() {
    return Secrets.newSecret(shared ? self.number() + "_" : "");
  }

  /** The relay that made the secret with {@link #newTaggedSecret}, if it is another. */
  public Optional<Member> findOtherByTag(String secret) {
    Matcher tagged = TAGGED.matcher(secret);
    return tagged.matches() ? findOther(Long.parseLong(tagged.group(1))) : Optional.empty();
  }

  void onChange(Runnable listener) {
    changeListeners.add(listener);
  }

  void onRenewed(Runnable listener) {
    renewalListeners.add(listener);
  }

  /** The listener must end the work that the other relays now take over. */
  public void onLeaseLost(Runnable listener) {
    lossListeners.add(listener);
  }

  void onRejoined(Runnable listener) {
    rejoinListeners.add(listener);
  }

  void refresh() {
    boolean changed;
    synchronized (this) {
      List<Member> found = store.list().stream().filter(this::isOther).toList();
      changed = !found.equals(others);
      others = found;
    }
    if (changed) {
      LOG.info("Other relays: {}", others);
      changeListeners.forEach(Runnable::run);
    }
  }

  /** {@code beforeRemoval} is called with each relay that this one is about to remove. */
  void startRenewing(Consumer<Member> beforeRemoval) {
    lastRenewalNanos = System.nanoTime();
    unbrokenSinceNanos = lastRenewalNanos;
    var unused =
        renewals.scheduleWithFixedDelay(
            () -> {
              try {
                renew();
                removeLapsed(beforeRemoval);
                refresh();
                renewalListeners.forEach(Runnable::run);
              } catch (RuntimeException | OutOfMemoryError e) {
                // Logs the error, unless it is a fault of the database, which the health check
                // logs.
                var unusedFailure = FailureException.failureOf(e);
              }
            },
            0,
            RENEWAL_INTERVAL.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private void renew() {
    if (!store.renew(self.number()) && !stopping) {
      LOG.warn("The other relays gave this one up after it had been silent. It joins again.");
      giveUpWork();
      self = store.add(self.url(), self.folder(), true);
      refresh();
      rejoinListeners.forEach(Runnable::run);
    }
    long now = System.nanoTime();
    if (now - lastRenewalNanos > MemberStore.LEASE_TIME.toNanos() / 2) {
      unbrokenSinceNanos = now;
    }
    lastRenewalNanos = now;
  }

  void giveUpWork() {
    lossListeners.forEach(Runnable::run);
  }

  /** After an outage every lease has lapsed, so the others first get the time to renew theirs. */
  private void removeLapsed(Consumer<Member> beforeRemoval) {
    if (isAlone() || lastRenewalNanos - unbrokenSinceNanos < MemberStore.LEASE_TIME.toNanos()) {
      return;
    }
    List<Member> lapsed = store.listLapsed().stream().filter(this::isOther).toList();
    if (!lapsed.isEmpty()) {
      LOG.warn("These relays have stopped answering, and are removed: {}", lapsed);
      lapsed.forEach(beforeRemoval);
      store.remove(lapsed, clock.millis());
    }
  }

  public void markServing() {
    store.setServing(self.number(), true);
  }

  /** Whether another relay takes new work, as of now. */
  public boolean hasServingOther() {
    refresh();
    return others.stream().anyMatch(Member::serving);
  }

  /** From now on the other relays give this one no new work. */
  public void markStopping() {
    stopping = true;
    store.setServing(self.number(), false);
  }

  void leave() {
    stopping = true;
    MoreExecutors.shutdownAndAwaitTermination(renewals, Duration.ofSeconds(4));
    store.remove(List.of(self), clock.millis());
  }
}
