package dev.baton.cli;

import com.google.common.base.Strings;
import dev.baton.failure.FailureException;
import dev.baton.server.LastAddress;
import dev.baton.server.Settings;
import dev.baton.stdio.RelayClient;
import dev.baton.store.Database;
import dev.baton.url.WebUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --url}, and the relay client for a command that acts as an agent. */
final class RelayOption {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The relay. Default: BATON_URL, or the address that it last served on.")
  private @Nullable WebUrl url;

  RelayClient newClient(CommandContext context) {
    WebUrl relay = url == null ? defaultUrl(context) : url;
    var relayClient =
        new RelayClient(relay, Strings.nullToEmpty(context.environmentValue("--token")));
    if (relay.scheme().equals("http") && !relay.isLoopback()) {
      context.warn("The token travels to " + relay + " unencrypted. Prefer an https URL.");
    }
    return relayClient;
  }

  private static WebUrl defaultUrl(CommandContext context) {
    String text = context.environmentValue("--url");
    if (text == null && context.hasNoData()) {
      text = Settings.DEFAULT_URL;
    } else if (text == null) {
      try (var database = new Database(context.openFolder().database())) {
        text = LastAddress.read(database);
      }
    }
    return WebUrl.tryParse(text)
        .orElseThrow(() -> FailureException.invalid("BATON_URL is not a whole http or https URL."));
  }
}
