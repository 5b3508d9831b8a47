package dev.baton.managed;

import dev.baton.access.Browser;
import dev.baton.failure.FailureException;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run of a managed browser, from its launch until its processes have ended. */
final class Run {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

  /**
   * The program's version is checked only after this long, so that a normal start need not wait.
   */
  private static final Duration USUAL_CONNECT_TIME = Duration.ofSeconds(5);

  /** How a run ended. */
  sealed interface End {}

  /** The relay stopped it, or the person closed its window. */
  record Stopped() implements End {}

  record Crashed(String cause) implements End {}

  record NotStarted(String cause) implements End {}

  final CompletableFuture<Boolean> connected = new CompletableFuture<>();

  /** Completing this stops the browser. The value is how the run then counts. */
  final CompletableFuture<End> stop = new CompletableFuture<>();

  /** Completes when the processes have ended, and the relay has taken note. */
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  volatile boolean restartsAfterCrash = true;

  /** Blocks for the whole run. */
  End execute(Launcher launcher, Browser browser, @Nullable String firstUrl) {
    try (var watchdog = new Watchdog(launcher.environment)) {
      Launcher.Running running = launcher.launch(browser, firstUrl, watchdog);
      Process chromium = running.chromium();
      CompletableFuture<?> over = CompletableFuture.anyOf(stop, chromium.onExit());
      CompletableFuture<?> connectedOrOver = CompletableFuture.anyOf(connected, over);
      if (!Programs.endsWithin(connectedOrOver, USUAL_CONNECT_TIME)) {
        Optional<String> fault = launcher.program.findLastingFault();
        if (fault.isPresent() && !connected.isDone()) {
          return new NotStarted(fault.get());
        }
        if (!Programs.endsWithin(connectedOrOver, CONNECT_TIMEOUT.minus(USUAL_CONNECT_TIME))) {
          return new NotStarted(
              "Chromium runs, but Baton's extension in it did not connect. Its output is in %s."
                  .formatted(running.folder().log()));
        }
      }
      over.join();
      if (stop.isDone()) {
        return stop.join();
      }
      if (!connected.isDone()) {
        return new NotStarted(launcher.program.findLastingFault().orElse(running.describeExit()));
      }
      return chromium.exitValue() == 0 ? new Stopped() : new Crashed(running.describeExit());
    } catch (StartFailure e) {
      return new NotStarted(String.valueOf(e.getMessage()));
    } catch (IOException | URISyntaxException e) {
      return new NotStarted(
          String.valueOf(StoreException.because("Its files cannot be used", e).getMessage()));
    } catch (RuntimeException e) {
      return new NotStarted(FailureException.failureOf(e).message());
    }
  }
}
