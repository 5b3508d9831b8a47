package dev.baton.e2e.specs.phone;

import dev.baton.e2e.harness.Chromium;
import java.time.Duration;

/**
 * Lets time pass for what the extension keeps in its session storage. {@link Chromium#skewClock}
 * cannot, since the extension goes by the relay's clock.
 */
final class StoredExpiry {
  private StoredExpiry() {}

  /**
   * Makes each entry of a stored list that much older, and starts a worker that reads it. The old
   * worker can store nothing more, since it would overwrite the change with its cached list.
   */
  static void age(Chromium chromium, String key, Duration by) {
    chromium.inWorker(
        """
        (async ({ session }) => {
          const store = session.set.bind(session);
          session.set = () => new Promise(() => {});
          const items = await session.get('%1$s');
          for (const entry of items.%1$s.value) entry.expiresAt -= %2$d;
          await store(items);
        })(chrome.storage)"""
            .formatted(key, by.toMillis()));
    chromium.restartWorker();
  }
}
