package dev.baton.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.failure.FailureException;
import dev.baton.service.LoginService;
import dev.baton.store.DataFolder;
import dev.baton.store.RelayLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Installs a login service in place of any previous one, which is restored if the system refuses
 * the new one.
 *
 * @param pollInterval how often to check whether the relay has stopped or started
 */
record ServiceInstaller(LoginService service, DataFolder folder, Duration pollInterval) {
  private static final int MAX_POLLS = 80;

  /** Several, since a relay that fails to open its data also holds the folder's lock briefly. */
  private static final int CONSECUTIVE_POLLS = 8;

  /** Returns once the service's relay runs. */
  void install(String definition) throws IOException {
    Path file = service.file();
    byte[] previous = Files.exists(file) ? Files.readAllBytes(file) : null;
    boolean wasRunning = previous != null && service.isRunning();
    if (wasRunning) {
      service.stop();
    }
    try {
      // The previous service is stopped, so a relay that keeps the lock must be a different one.
      if (RelayLock.isHeld(folder)
          && !(wasRunning && waitUntilStable(() -> !RelayLock.isHeld(folder)))) {
        throw FailureException.invalid(
            "Another relay is running on " + folder.path() + ". Stop it first.");
      }
      write(definition.getBytes(service.charset()));
      service.start();
    } catch (FailureException refused) {
      restorePrevious(previous, wasRunning);
      throw FailureException.invalid("The service was not installed. " + refused.getMessage());
    }
    if (!waitUntilStable(() -> RelayLock.isHeld(folder)) || !service.isRunning()) {
      throw FailureException.invalid(
          "The service is installed, but its relay did not start. See its log: " + service.log());
    }
  }

  private void restorePrevious(byte @Nullable [] previous, boolean wasRunning) throws IOException {
    if (previous == null) {
      Files.deleteIfExists(service.file());
    } else {
      write(previous);
    }
    if (wasRunning) {
      service.start();
    }
  }

  /** Writes a private file, since it can hold a webhook's URL, a token and a password. */
  private void write(byte[] definition) {
    OutputFile.writePrivate(service.file(), out -> out.write(definition));
  }

  /** Polls until the condition is true several times in a row. Returns false on timeout. */
  private boolean waitUntilStable(BooleanSupplier condition) {
    int consecutive = 0;
    for (int i = 0; i < MAX_POLLS && consecutive < CONSECUTIVE_POLLS; i++) {
      Uninterruptibles.sleepUninterruptibly(pollInterval);
      consecutive = condition.getAsBoolean() ? consecutive + 1 : 0;
    }
    return consecutive == CONSECUTIVE_POLLS;
  }
}
