package dev.baton.doctor;

import dev.baton.store.DataFolder;
import dev.baton.store.RelayLock;
import dev.baton.store.StoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Looks at an installation, and changes nothing.
 *
 * @param command spells a command so that it works on this data folder
 * @param quoted spells a word so that it can be pasted into a shell
 * @param port the one to try if the relay is not running; null for the one that it last had
 */
public record Doctor(
    DataFolder folder,
    UnaryOperator<String> command,
    UnaryOperator<String> quoted,
    String extensionVersion,
    String defaultUrl,
    @Nullable Integer port) {
  public List<Finding> examine(Instant now) {
    boolean running = isRunning();
    DataCheck.Result data = new DataCheck(folder, command, quoted).run(now, running);
    var findings = new ArrayList<>(data.findings());
    findings.addAll(
        new AddressCheck(data.stored().settings(), defaultUrl, command).run(running, port));
    if (data.readable()) {
      findings.addAll(
          new BrowserCheck(data.stored(), folder, extensionVersion, command).run(running));
      findings.add(agents(data.stored()));
      findings.addAll(new WebhookCheck(command, quoted).run(data.stored().webhooks()));
    }
    return findings;
  }

  private boolean isRunning() {
    try {
      return RelayLock.isHeld(folder);
    } catch (StoreException toldByTheDataCheck) {
      return false;
    }
  }

  private Finding agents(StoredState stored) {
    // With no browser at all, the browser's own check says so.
    if (!stored.browsers().isEmpty() && !stored.agentsWithoutBrowser().isEmpty()) {
      return Finding.warn(
          "agent",
          "No browser is paired in a workspace of: %s."
              .formatted(BrowserCheck.some(stored.agentsWithoutBrowser())),
          "Give it a role where there is one, or run: " + command.apply("pair --workspace W"));
    }
    List<String> names = stored.agents();
    return names.isEmpty()
        ? Finding.warn("agent", "No agent has a token.", "Run: " + command.apply("agent add NAME"))
        : Finding.ok("agent", "With a token: " + BrowserCheck.some(names) + ".");
  }
}
