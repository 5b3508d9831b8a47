package dev.baton.cli;

import com.google.common.base.Strings;
import dev.baton.failure.FailureException;
import dev.baton.server.LastAddress;
import dev.baton.server.Settings;
import dev.baton.stdio.RelayEndpoint;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.DatabaseUrl;
import dev.baton.url.WebUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --url}, and the relay and token of a command that acts as an agent. */
final class RelayOption {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The relay. Default: BATON_URL, or the address that it last served on.")
  private @Nullable WebUrl url;

  RelayEndpoint endpoint(CommandContext context) {
    WebUrl relay = url == null ? defaultUrl(context) : url;
    var endpoint =
        new RelayEndpoint(relay, Strings.nullToEmpty(context.environmentValue("--token")));
    if (relay.scheme().equals("http") && !relay.isLoopback()) {
      context.warn("The token travels to " + relay + " unencrypted. Prefer an https URL.");
    }
    return endpoint;
  }

  private static WebUrl defaultUrl(CommandContext context) {
    String text = context.environmentValue("--url");
    return WebUrl.tryParse(text == null ? lastAddress(context) : text)
        .orElseThrow(() -> FailureException.invalid("BATON_URL is not a whole http or https URL."));
  }

  private static String lastAddress(CommandContext context) {
    return LastAddress.readCopy(context.unopenedFolder())
        .orElseGet(() -> context.hasNoData() ? Settings.DEFAULT_URL : storedAddress(context));
  }

  private static String storedAddress(CommandContext context) {
    DatabaseUrl url = context.databaseUrl();
    DataFolder folder = url == null ? context.openFolder() : context.unopenedFolder();
    try (var database = Database.open(folder, url)) {
      return LastAddress.read(database);
    }
  }
}
