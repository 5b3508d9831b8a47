package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.admin.ClientConfiguration;
import dev.baton.server.Settings;
import dev.baton.service.LoginService;
import dev.baton.service.RelayCommand;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseReader;
import dev.baton.store.DatabaseUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** {@code baton service install}. */
@CommandLine.Command(
    name = "install",
    description =
        "Start the relay now and at each login, with these flags of serve. It replaces an earlier service.")
final class ServiceInstallCommand implements Callable<Integer> {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @CommandLine.ParentCommand
  private ServiceCommands parent;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @CommandLine.Spec
  private CommandSpec spec;

  @Option(names = "--print", description = "Show the service's file, and change nothing.")
  private boolean print;

  @CommandLine.Mixin private final Settings settings = new Settings();

  @Override
  public Integer call() throws IOException {
    CommandContext context = parent.context;
    LoginService service = parent.service();
    DataFolder folder = context.unopenedFolder();
    var unusedButValidated = settings.notify.webhook();
    context.requireDatabaseNamed();
    DatabaseUrl database = context.databaseUrl();
    String definition =
        service.definition(
            new RelayCommand(
                Path.of(System.getProperty("java.home")),
                ClientConfiguration.thisJar(),
                serveArguments(folder),
                database == null ? null : print ? database.toString() : database.withPassword()));
    String file = service.file().toString();
    if (print) {
      if (database != null) {
        context.warn("The database's user, password and parameters are not shown.");
      }
      context.print(ImmutableMap.of("file", file, "content", definition), definition);
      return 0;
    }
    if (database != null) {
      // A wrong URL must not replace a service that works.
      DatabaseReader.open(folder, database).close();
    }
    new ServiceInstaller(service, folder, POLL_INTERVAL).install(definition);
    context.print(
        ImmutableMap.of("file", file, "log", service.log(), "running", true),
        """
        The relay is running, and starts whenever you log in.
          File  %s
          Log   %s

        To sign in to the console, run: %s"""
            .formatted(file, service.log(), context.suggestedCommand("console")));
    return 0;
  }

  /** A service does not see this shell's environment variables, so they become flags. */
  private List<String> serveArguments(DataFolder folder) {
    // The output goes to a log, which must not hold a sign-in link.
    var arguments = new ArrayList<>(List.of("serve", "--no-setup-link"));
    arguments.addAll(List.of("--data", folder.path().toString()));
    for (OptionSpec flag : spec.options()) {
      String name = flag.longestName();
      if (!Baton.isSetting(flag) || name.equals("--no-setup-link")) {
        continue;
      }
      if (flag.typeInfo().isBoolean()) {
        arguments.addAll(flag.<Boolean>getValue() ? List.of(name) : List.of());
      } else {
        List<String> values =
            spec.commandLine().getParseResult().hasMatchedOption(flag)
                ? flag.originalStringValues()
                : Optional.ofNullable(parent.context.environmentValue(name)).stream().toList();
        values.forEach(value -> arguments.addAll(List.of(name, value)));
      }
    }
    return arguments;
  }
}
