package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Unchecked;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs every simulated browser and agent on the caller's thread, so that ten thousand of them need
 * no extra threads and their events have a single order.
 */
public final class EventLoop implements AutoCloseable {
  private record Timer(long due, long order, Runnable task) {}

  final Selector selector = Unchecked.get(Selector::open);
  final ByteBuffer readBuffer = ByteBuffer.allocate(64 * 1024);
  private final Queue<Timer> timers =
      new PriorityQueue<>(Comparator.comparingLong(Timer::due).thenComparingLong(Timer::order));
  private long order;

  /** Milliseconds on a monotonic clock. */
  public static long now() {
    return System.nanoTime() / 1_000_000;
  }

  public void schedule(long milliseconds, Runnable task) {
    timers.add(new Timer(now() + milliseconds, order++, task));
  }

  /** Runs until the condition holds; {@code what} names it in the failure. */
  public void runUntil(String what, Duration limit, BooleanSupplier condition) {
    var end = now() + limit.toMillis();
    while (!condition.getAsBoolean()) {
      if (now() > end) {
        throw new IllegalStateException("Waited " + limit.toSeconds() + " s for " + what);
      }
      runOnce();
    }
  }

  public void runFor(Duration time) {
    var end = now() + time.toMillis();
    while (now() < end) {
      runOnce();
    }
  }

  /** Runs until the future is complete, and returns its value. */
  public <T> T await(CompletableFuture<T> future) {
    runUntil("an answer", Duration.ofMinutes(3), future::isDone);
    return future.join();
  }

  /**
   * Runs blocking work, such as starting the relay, on another thread while the loop keeps running.
   */
  public <T> T callOffThread(Supplier<T> work) {
    return await(CompletableFuture.supplyAsync(work, task -> new Thread(task).start()));
  }

  public void runOffThread(Runnable work) {
    await(CompletableFuture.runAsync(work, task -> new Thread(task).start()));
  }

  private void runOnce() {
    var wait = timers.isEmpty() ? 10 : Math.min(10, timers.peek().due - now());
    Consumer<SelectionKey> ready = key -> ((TcpConnection) key.attachment()).onReady();
    Unchecked.get(() -> wait > 0 ? selector.select(ready, wait) : selector.selectNow(ready));
    for (var now = now(); !timers.isEmpty() && timers.peek().due <= now; ) {
      timers.remove().task.run();
    }
  }

  @Override
  public void close() {
    Unchecked.run(
        () -> {
          for (var key : selector.keys()) {
            key.channel().close();
          }
          selector.close();
        });
  }
}
