package dev.baton.time;

import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs tasks at a time on the injected clock. A pending task holds no thread, and a task that
 * became due while the machine slept runs when it wakes.
 */
public final class Scheduler implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
  private static final long TICK_MS = 25;
  private static final Duration REPEATED_LOG_INTERVAL = Duration.ofMinutes(10);

  /** A handle for cancelling a task that has not run yet. */
  public interface Timer {
    void cancel();
  }

  private record TaskKey(long time, long order) {}

  private final Clock clock;
  private final AtomicLong order = new AtomicLong();
  private final ConcurrentSkipListMap<TaskKey, Runnable> tasks =
      new ConcurrentSkipListMap<>(
          Comparator.comparingLong(TaskKey::time).thenComparingLong(TaskKey::order));
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "scheduler"));
  private String lastFailure = "";
  private long nextLogAt;

  public Scheduler(Clock clock) {
    this.clock = clock;
  }

  public void start() {
    var unused = ticker.scheduleWithFixedDelay(this::runDue, 0, TICK_MS, TimeUnit.MILLISECONDS);
  }

  /** The time, in epoch milliseconds. */
  public long now() {
    return clock.millis();
  }

  public Timer runAt(long time, Runnable task) {
    var key = new TaskKey(time, order.incrementAndGet());
    tasks.put(key, task);
    return () -> tasks.remove(key);
  }

  public Timer runAfter(Duration delay, Runnable task) {
    return runAt(now() + delay.toMillis(), task);
  }

  /** Runs {@code task} once a period, whether or not its last run failed. */
  public void runEvery(Duration period, Runnable task) {
    runAfter(
        period,
        () -> {
          runEvery(period, task);
          task.run();
        });
  }

  /** Completes {@code future} with {@code fallback} unless it is complete by {@code time}. */
  public <T> CompletableFuture<T> completeOnDeadline(
      long time, CompletableFuture<T> future, T fallback) {
    Timer timer = runAt(time, () -> future.complete(fallback));
    return future.whenComplete((value, error) -> timer.cancel());
  }

  /** Returns once everything that is due has run. */
  public synchronized void runDue() {
    for (TaskKey key : List.copyOf(tasks.headMap(new TaskKey(now(), Long.MAX_VALUE)).keySet())) {
      Runnable task = tasks.remove(key);
      try {
        if (task != null) {
          task.run();
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        log(e);
      }
    }
  }

  /**
   * Limits repeats: a lasting fault, such as a full disk, would be logged several times a second.
   */
  private void log(Throwable failure) {
    if (now() >= nextLogAt || !failure.toString().equals(lastFailure)) {
      LOG.error("A timed task failed", failure);
      lastFailure = failure.toString();
      nextLogAt = now() + REPEATED_LOG_INTERVAL.toMillis();
    }
  }

  @Override
  public void close() {
    ticker.shutdown();
    try {
      ticker.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
