package dev.baton.doctor;

import dev.baton.managed.ChromiumProgram;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.StoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs all checks on an installation, and changes nothing.
 *
 * @param databaseUrl null for SQLite
 * @param command formats a command line that works on this data folder
 * @param shellQuote quotes a word so that it can be pasted into a shell
 * @param port the port to check if the relay is not running; null for the port that the relay last
 *     used
 */
public record Doctor(
    DataFolder folder,
    @Nullable DatabaseUrl databaseUrl,
    BooleanSupplier isAnyRelayRunning,
    UnaryOperator<String> command,
    UnaryOperator<String> shellQuote,
    String extensionVersion,
    String defaultUrl,
    ChromiumProgram chromium,
    @Nullable Integer port) {
  public List<Finding> examine(Instant now) {
    DataCheck.Result data =
        new DataCheck(folder, databaseUrl, command, shellQuote).run(now, this::isRunning);
    if (!data.readable() && (databaseUrl != null || folder.belongsToPostgres())) {
      // Only the database knows whether relays are running, and where.
      return data.findings();
    }
    boolean running = isRunning();
    var findings = new ArrayList<>(data.findings());
    findings.addAll(
        new AddressCheck(
                data.stored().settings(),
                databaseUrl == null ? null : data.stored().relayUrls(),
                defaultUrl,
                command)
            .run(running, port));
    if (data.readable()) {
      findings.addAll(
          new BrowserCheck(data.stored(), folder, extensionVersion, command).run(running));
      findings.add(new ChromiumCheck(chromium, data.stored()).run());
      findings.add(checkAgents(data.stored()));
      findings.addAll(new WebhookCheck(command, shellQuote).run(data.stored().webhooks()));
    }
    return findings;
  }

  private boolean isRunning() {
    try {
      return isAnyRelayRunning.getAsBoolean();
    } catch (StoreException reportedByDataCheck) {
      return false;
    }
  }

  private Finding checkAgents(StoredState stored) {
    // With no browser at all, BrowserCheck already reports that.
    if (!stored.browsers().isEmpty() && !stored.agentsWithoutBrowser().isEmpty()) {
      return Finding.warn(
          "agent",
          "These agents have no workspace with a paired browser: %s."
              .formatted(BrowserCheck.abbreviate(stored.agentsWithoutBrowser())),
          "Give each a role in a workspace that has a browser, or run: "
              + command.apply("pair --workspace W"));
    }
    List<String> names = stored.agents();
    return names.isEmpty()
        ? Finding.warn("agent", "No agent has a token.", "Run: " + command.apply("agent add NAME"))
        : Finding.ok("agent", "With a token: " + BrowserCheck.abbreviate(names) + ".");
  }
}
