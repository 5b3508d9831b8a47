package dev.baton.server;

import dev.baton.failure.FailureException;
import dev.baton.managed.ManagedBrowsers;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code serve} for managed browsers. */
public final class BrowserSettings {
  @Option(
      names = "--browser",
      description = "Start the managed browser called local, and add it first if there is none.")
  public boolean startLocal;

  @Option(
      names = "--chromium",
      paramLabel = "PATH",
      description = "The Chromium for managed browsers. Default: the one on the PATH.")
  public @Nullable String chromium;

  @Option(
      names = "--browser-idle",
      paramLabel = "TIME",
      defaultValue = "30m",
      description =
          "When a managed browser with no page and no opened handoff stops. Default: 30m.")
  Duration idle = Duration.ZERO;

  @Option(
      names = "--max-browsers",
      paramLabel = "N",
      defaultValue = "4",
      description = "How many managed browsers run at once. Default: 4.")
  int max;

  ManagedBrowsers.Limits toLimits() {
    if (max < 0) {
      throw FailureException.invalid("--max-browsers is 0 or more.");
    }
    return new ManagedBrowsers.Limits(idle, max);
  }
}
