package dev.baton.e2e.harness;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions. They are polled on the spec's own thread, which Playwright requires. */
public final class Wait {
  /**
   * The default timeout, which is long enough for a busy machine. {@code -DwaitSeconds=5} fails
   * sooner.
   */
  public static final Duration TIMEOUT = Duration.ofSeconds(Long.getLong("waitSeconds", 20));

  private Wait() {}

  /** Waits until the assertion holds. */
  public static void eventually(ThrowingRunnable assertion) {
    atMost(TIMEOUT).untilAsserted(assertion);
  }

  /** Waits until the condition holds; {@code what} names it in the failure. */
  public static void until(String what, Callable<Boolean> condition) {
    atMost(TIMEOUT).alias(what).until(condition);
  }

  /** Waits until there is a value, and returns it. */
  public static <T> T untilPresent(String what, Callable<Optional<T>> value) {
    return atMost(TIMEOUT).alias(what).until(value, Optional::isPresent).orElseThrow();
  }

  /**
   * A wait with another timeout, for what is slow by design, such as the extension's 30-second
   * alarm.
   */
  public static ConditionFactory atMost(Duration timeout) {
    return Awaitility.await()
        .atMost(timeout)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
