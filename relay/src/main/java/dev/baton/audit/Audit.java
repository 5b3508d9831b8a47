package dev.baton.audit;

import dev.baton.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The audit trail. {@link #record} never waits for the disk: entries are queued and written in
 * batches. While writes fail, entries stay queued. Those that overflow the queue are counted in an
 * {@code audit.lost} entry.
 */
public final class Audit implements AutoCloseable {
  static final int QUEUE_CAPACITY = 20_000;

  /** Rows written or deleted at a time, so that other writers do not wait long for the lock. */
  static final int BATCH_SIZE = 1_000;

  private static final Logger LOG = LoggerFactory.getLogger(Audit.class);
  private static final long FLUSH_INTERVAL_MS = 200;

  /** A pending entry of this age was left by a relay that has ended. */
  private static final long PENDING_TIMEOUT_MS = 2_000;

  private final Database database;
  private final AuditStore store;
  private final Clock clock;
  private final RepeatCounter repeats = new RepeatCounter();
  private final RefusalQuota refusalQuota = new RefusalQuota();
  private final BlockingQueue<AuditEntry> queue = new LinkedBlockingQueue<>(QUEUE_CAPACITY);
  private final List<AuditEntry> batch = new ArrayList<>();
  private final AtomicInteger unwritten = new AtomicInteger();
  private final AtomicLong lostCount = new AtomicLong();
  private final List<Consumer<AuditEvent>> listeners = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "audit"));
  private LowDiskTrimmer trimmer;
  private boolean failing;

  /** The id of a batch whose write failed, and so may or may not have been stored. */
  private @Nullable Long uncertainBatch;

  /** Until {@link #start}, entries are written only by {@link #find} and {@link #close}. */
  public Audit(Database database, Clock clock) {
    this.database = database;
    this.store = new AuditStore(database);
    this.clock = clock;
    this.trimmer = new LowDiskTrimmer(store, () -> Long.MAX_VALUE);
  }

  /**
   * Starts the background writer. While this relay is the leader, it deletes entries older than
   * {@code retention}, and the oldest entries earlier if {@code freeBytes} is low.
   */
  public synchronized void start(
      Duration retention, LongSupplier freeBytes, BooleanSupplier isLeader) {
    trimmer = new LowDiskTrimmer(store, freeBytes);
    var unused =
        writer.scheduleWithFixedDelay(
            () -> flushAndDeleteExpired(retention, isLeader.getAsBoolean()),
            FLUSH_INTERVAL_MS,
            FLUSH_INTERVAL_MS,
            TimeUnit.MILLISECONDS);
  }

  /** The listener is called for every event, including repeats, on the recording thread. */
  public void listen(Consumer<AuditEvent> listener) {
    listeners.add(listener);
  }

  public void record(AuditEvent event) {
    LOG.debug("{}", event);
    listeners.forEach(listener -> listener.accept(event));
    enqueue(new AuditEntry(0, clock.instant(), event, 1));
  }

  /**
   * Stores the entry in the current transaction, so that it exists exactly if the change does, even
   * if the relay is killed. It joins the trail in its turn.
   */
  public void recordInTransaction(AuditEvent event) {
    AuditEntry pending = store.addPending(clock.instant(), event);
    database.afterCommit(
        () -> {
          LOG.debug("{}", event);
          listeners.forEach(listener -> listener.accept(event));
          enqueue(pending);
        });
  }

  /**
   * Records an event that anyone can cause at will, such as a failed authentication. Repeats are
   * only counted, so that they cannot fill the disk.
   */
  public void recordRepeatable(AuditEvent event) {
    listeners.forEach(listener -> listener.accept(event));
    enqueueOrCount(event);
  }

  /**
   * Records a refused call, which is cheap for an agent to repeat. Beyond the {@link RefusalQuota},
   * refusals with the same action and outcome are only counted.
   */
  public void recordRefusal(AuditEvent event) {
    if (refusalQuota.tryAcquire(event.actor(), clock.instant())) {
      record(event);
    } else {
      listeners.forEach(listener -> listener.accept(event));
      enqueueOrCount(AuditEvent.of(event.actor(), event.action()).withOutcome(event.outcome()));
    }
  }

  private void enqueueOrCount(AuditEvent event) {
    if (repeats.countAndCheckFirst(event, clock.instant())) {
      LOG.info("{}; its repeats are counted in the audit trail", event);
      enqueue(new AuditEntry(0, clock.instant(), event, 1));
    }
  }

  private void enqueue(AuditEntry entry) {
    unwritten.incrementAndGet();
    if (!queue.offer(entry)) {
      unwritten.decrementAndGet();
      // A pending entry is not lost, since it is read again.
      lostCount.addAndGet(entry.number() == 0 ? entry.times() : 0);
    }
  }

  /** Flushes first, so the result includes everything that this process has recorded. */
  public List<AuditEntry> find(AuditQuery query) {
    flush();
    return store.find(query);
  }

  /** How many entries are not on the disk yet. */
  public int unwrittenCount() {
    return unwritten.get();
  }

  private void flushAndDeleteExpired(Duration retention, boolean isLeader) {
    try {
      flush();
      if (isLeader) {
        store.listPendingBefore(clock.millis() - PENDING_TIMEOUT_MS).forEach(this::enqueue);
      }
      long oldest = clock.millis() - retention.toMillis();
      while (isLeader && store.deleteBefore(oldest, BATCH_SIZE) == BATCH_SIZE && pause()) {
        flush();
      }
      failing = false;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!failing) {
        LOG.error("The audit trail cannot be written, and waits in memory. {}", e.getMessage());
      }
      failing = true;
    }
  }

  /** Lets another process take the write lock. False once the trail is closing. */
  private boolean pause() {
    try {
      Thread.sleep(20);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    return !writer.isShutdown();
  }

  private synchronized void flush() {
    repeats.takeDue(clock.instant()).forEach(this::enqueue);
    Long uncertain = uncertainBatch;
    if (uncertain != null && store.hasBatch(uncertain, batch)) {
      clearBatch();
    }
    int left = queue.size();
    do {
      left -= queue.drainTo(batch, Math.max(0, BATCH_SIZE - batch.size()));
      if (!batch.isEmpty()) {
        int dropped = trimmer.makeRoom();
        if (dropped > 0) {
          addToBatch("audit.dropped", dropped);
        }
        uncertainBatch = ThreadLocalRandom.current().nextLong();
        store.append(batch, uncertainBatch);
        clearBatch();
      }
    } while (left > 0);
    long missing = lostCount.getAndSet(0);
    if (missing > 0) {
      addToBatch("audit.lost", missing);
      flush();
    }
  }

  private void clearBatch() {
    unwritten.addAndGet(-batch.size());
    batch.clear();
    uncertainBatch = null;
  }

  private void addToBatch(String action, long times) {
    batch.add(new AuditEntry(0, clock.instant(), AuditEvent.of(Actor.RELAY, action), times));
    unwritten.incrementAndGet();
  }

  @Override
  public void close() {
    writer.shutdown();
    try {
      writer.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    repeats.takeAll(clock.instant()).forEach(this::enqueue);
    flush();
  }
}
