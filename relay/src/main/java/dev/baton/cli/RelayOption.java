package dev.baton.cli;

import com.google.common.base.Strings;
import dev.baton.access.FailureException;
import dev.baton.access.WebUrl;
import dev.baton.stdio.Upstream;
import dev.baton.store.Database;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The relay and the token of a command that acts as an agent. */
final class RelayOption {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The relay. Default: BATON_URL, or the address that it last served on.")
  private @Nullable WebUrl url;

  Upstream upstream(Shell shell) {
    WebUrl relay = url == null ? defaultUrl(shell) : url;
    var upstream = new Upstream(relay, Strings.nullToEmpty(shell.variable("--token")));
    if (relay.scheme().equals("http") && !relay.isLoopback()) {
      shell.warn("The token travels to " + relay + " unencrypted. Prefer an https URL.");
    }
    return upstream;
  }

  private static WebUrl defaultUrl(Shell shell) {
    String text = shell.variable("--url");
    if (text == null && shell.hasNoData()) {
      text = Settings.DEFAULT_URL;
    } else if (text == null) {
      try (var database = new Database(shell.folder().database())) {
        text = LastAddress.in(database);
      }
    }
    return WebUrl.tryParse(text)
        .orElseThrow(() -> FailureException.invalid("BATON_URL is not a whole http or https URL."));
  }
}
