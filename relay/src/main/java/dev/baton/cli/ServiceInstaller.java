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
 * Puts a login service in the place of the earlier one, which is back if the new one is refused.
 *
 * @param poll how often the relay is looked at while it stops and starts
 */
record ServiceInstaller(LoginService service, DataFolder folder, Duration poll) {
  private static final int MOST_POLLS = 80;

  /** A relay that cannot open its data has the folder's lock for a moment too. */
  private static final int STEADY_POLLS = 8;

  /** Returns once the service's relay runs. */
  void install(String definition) throws IOException {
    Path file = service.file();
    byte[] earlier = Files.exists(file) ? Files.readAllBytes(file) : null;
    boolean wasRunning = earlier != null && service.isRunning();
    if (wasRunning) {
      service.stop();
    }
    try {
      // Only now can a relay that holds the folder be told from the earlier service's.
      if (RelayLock.isHeld(folder) && !(wasRunning && comesTrue(() -> !RelayLock.isHeld(folder)))) {
        throw FailureException.invalid(
            "Another relay is running on " + folder.path() + ". Stop it first.");
      }
      write(definition.getBytes(service.charset()));
      service.start();
    } catch (FailureException refused) {
      putBack(earlier, wasRunning);
      throw FailureException.invalid("The service was not installed. " + refused.getMessage());
    }
    if (!comesTrue(() -> RelayLock.isHeld(folder)) || !service.isRunning()) {
      throw FailureException.invalid(
          "The service is installed, but its relay did not start. See its log: " + service.log());
    }
  }

  private void putBack(byte @Nullable [] earlier, boolean wasRunning) throws IOException {
    if (earlier == null) {
      Files.deleteIfExists(service.file());
    } else {
      write(earlier);
    }
    if (wasRunning) {
      service.start();
    }
  }

  /** The flags can hold a webhook's URL and a token. */
  private void write(byte[] definition) {
    OutputFile.writePrivate(service.file(), out -> out.write(definition));
  }

  /** Whether the condition comes to hold, for several polls in a row. */
  private boolean comesTrue(BooleanSupplier condition) {
    int steady = 0;
    for (int i = 0; i < MOST_POLLS && steady < STEADY_POLLS; i++) {
      Uninterruptibles.sleepUninterruptibly(poll);
      steady = condition.getAsBoolean() ? steady + 1 : 0;
    }
    return steady == STEADY_POLLS;
  }
}
