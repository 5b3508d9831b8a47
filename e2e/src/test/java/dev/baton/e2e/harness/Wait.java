package dev.baton.e2e.harness;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions. They are polled on the spec's own thread, which Playwright requires. */
public final class Wait {
  /** Long enough for a busy machine; -DwaitSeconds=5 fails sooner. It measures nothing. */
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

  /** For what takes longer by design, such as the extension's half-minute alarm. */
  public static ConditionFactory atMost(Duration limit) {
    return Awaitility.await()
        .atMost(limit)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
