package dev.baton.cli;

import dev.baton.access.Browser;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.audit.Actor;
import dev.baton.console.SignInStore;
import dev.baton.failure.FailureException;
import dev.baton.managed.ChromiumProgram;
import dev.baton.managed.ManagedBrowsers;
import dev.baton.recipe.matching.Matcher;
import dev.baton.server.LogLevel;
import dev.baton.server.MemoryTuning;
import dev.baton.server.Relay;
import dev.baton.server.Settings;
import dev.baton.server.Version;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseUrl;
import dev.baton.url.RelayAddress;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code baton serve}. */
@CommandLine.Command(name = "serve", description = "Run the relay.")
final class ServeCommand implements Callable<Integer> {
  private static final String LOCAL = "local";

  private final CommandContext context;
  @Mixin final Settings settings = new Settings();

  ServeCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws Exception {
    Optional.ofNullable(settings.logLevel).ifPresent(LogLevel::apply);
    if (settings.browsers.startLocal) {
      new ChromiumProgram(settings.browsers.chromium, context.environment).find();
    }
    DataFolder folder = context.openFolder();
    try (var relay =
        new Relay(
            folder,
            context.databaseUrl(),
            settings,
            context.environment,
            context.clock,
            Matcher::withModel)) {
      Runtime.getRuntime().addShutdownHook(new Thread(relay::close));
      if (settings.browsers.startLocal) {
        startLocalBrowser(relay, folder);
      }
      printStartupMessage(relay, folder);
      MemoryTuning.start(relay);
      Thread.currentThread().join();
    }
    return 0;
  }

  /** The relay goes on if the start fails, and logs why. */
  private void startLocalBrowser(Relay relay, DataFolder folder) {
    var admin =
        new ManagedBrowserAdmin(
            relay.database, relay.access, folder, relay.audit, Actor.COMMAND_LINE);
    Browser local =
        relay
            .access
            .browsers()
            .find(LOCAL)
            .orElseGet(
                () -> admin.add(LOCAL, relay.access.workspaces().getNamed("default"), false));
    if (!local.managed()) {
      throw FailureException.invalid(
          "--browser needs the name local, which a person's own browser has. Add a managed browser under another name: "
              + context.suggestedCommand("browser add NAME"));
    }
    ManagedBrowsers managed = relay.services.managed;
    var unused = managed.start(local, managed.haveWindows() ? newSetUpLink(relay) : null);
  }

  private static String newSetUpLink(Relay relay) {
    return relay.signIns.newLink(relay.listening.address().link(""), SignInStore.Landing.SET_UP);
  }

  private String setUpInstruction(Relay relay) {
    if (!settings.browsers.startLocal) {
      return "To set up, open this link in Chrome, and keep this running:";
    }
    return relay.services.managed.haveWindows()
        ? "The browser local opens on the set-up page. Keep this running. For another browser, the link is:"
        : "There is no display, so the browser local has no window. To finish its handoffs on a phone, give the relay an https name with --public-url, and run: %s\nTo set up, open this link, and keep this running:"
            .formatted(context.suggestedCommand("device add --browser " + LOCAL));
  }

  void printStartupMessage(Relay relay, DataFolder folder) {
    RelayAddress address = relay.listening.address();
    var fields = new LinkedHashMap<String, String>();
    fields.put("url", relay.listening.url());
    fields.put("public_url", address.link(""));
    fields.put("data", folder.path().toString());
    DatabaseUrl database = context.databaseUrl();
    if (database != null) {
      fields.put("database", database.toString());
    }
    fields.put("extension", folder.extension().toString());
    String next = "To sign in to the console, run: " + context.suggestedCommand("console");
    if (!settings.noSetupLink && !relay.access.setUp().isReady()) {
      String link = newSetUpLink(relay);
      fields.put("setup_link", link);
      next =
          """
          %s

            %s

          It is good once, for %d minutes. For another, run: %s"""
              .formatted(
                  setUpInstruction(relay),
                  link,
                  SignInStore.LINK_TTL.toMinutes(),
                  context.suggestedCommand("console"));
    }
    context.print(
        fields,
        """
        Baton %s is listening on %s
          MCP        %s
          Extension  %s
          Data       %s%s

        %s
        """
            .formatted(
                Version.CURRENT,
                relay.listening.url(),
                address.link("/mcp"),
                folder.extension(),
                folder.path(),
                database == null ? "" : "\n  Database   " + database,
                next));
  }
}
