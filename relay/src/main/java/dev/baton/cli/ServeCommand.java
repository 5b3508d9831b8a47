package dev.baton.cli;

import dev.baton.console.SignInStore;
import dev.baton.server.LogLevel;
import dev.baton.server.MemoryTuning;
import dev.baton.server.Relay;
import dev.baton.server.Settings;
import dev.baton.server.Version;
import dev.baton.store.DataFolder;
import dev.baton.url.RelayAddress;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code baton serve}. */
@CommandLine.Command(name = "serve", description = "Run the relay.")
final class ServeCommand implements Callable<Integer> {
  private final CommandContext context;
  @Mixin final Settings settings = new Settings();

  ServeCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws Exception {
    Optional.ofNullable(settings.logLevel).ifPresent(LogLevel::apply);
    DataFolder folder = context.openFolder();
    try (var relay = new Relay(folder, settings, context.clock)) {
      Runtime.getRuntime().addShutdownHook(new Thread(relay::close));
      printStartupMessage(relay, folder);
      MemoryTuning.start(relay);
      Thread.currentThread().join();
    }
    return 0;
  }

  void printStartupMessage(Relay relay, DataFolder folder) {
    RelayAddress address = relay.listening.address();
    var fields = new LinkedHashMap<String, String>();
    fields.put("url", relay.listening.url());
    fields.put("public_url", address.link(""));
    fields.put("data", folder.path().toString());
    fields.put("extension", folder.extension().toString());
    String next = "To sign in to the console, run: " + context.suggestedCommand("console");
    if (!settings.noSetupLink && !relay.access.setUp().isReady()) {
      String link = relay.signIns.newLink(address.link(""), SignInStore.Landing.SET_UP);
      fields.put("setup_link", link);
      next =
          """
          To set up, open this link in Chrome, and keep this running:

            %s

          It is good once, for %d minutes. For another, run: %s"""
              .formatted(
                  link, SignInStore.LINK_TTL.toMinutes(), context.suggestedCommand("console"));
    }
    context.print(
        fields,
        """
        Baton %s is listening on %s
          MCP        %s
          Extension  %s
          Data       %s

        %s
        """
            .formatted(
                Version.CURRENT,
                relay.listening.url(),
                address.link("/mcp"),
                folder.extension(),
                folder.path(),
                next));
  }
}
