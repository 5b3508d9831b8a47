package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.failure.FailureException;
import dev.baton.service.LoginService;
import dev.baton.service.ProgramRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;

/** {@code baton service}. */
@CommandLine.Command(
    name = "service",
    description = "Start the relay whenever you log in.",
    subcommands = ServiceInstallCommand.class)
final class ServiceCommands {
  final CommandContext context;

  ServiceCommands(CommandContext context) {
    this.context = context;
  }

  LoginService service() {
    return LoginService.of(
        System.getProperty("os.name"),
        Path.of(System.getProperty("user.home")),
        context.environment,
        ProgramRunner::runProcess);
  }

  @CommandLine.Command(
      description = "Say whether the service is installed and runs. Exits with 1 unless it runs.")
  int status() {
    LoginService service = service();
    boolean installed = Files.exists(service.file());
    boolean atLogin = installed && service.startsAtLogin();
    boolean running = installed && service.isRunning();
    context.print(
        ImmutableMap.of(
            "installed", installed,
            "starts_at_login", atLogin,
            "running", running,
            "file", service.file().toString(),
            "log", service.log()),
        installed
            ? "The service is %s, and %s at login.\n  File  %s\n  Log   %s"
                .formatted(
                    running ? "running" : "not running",
                    atLogin ? "starts" : "does not start",
                    service.file(),
                    service.log())
            : "The service is not installed. Run: " + context.suggestedCommand("service install"));
    return running ? 0 : 1;
  }

  @CommandLine.Command(description = "Stop the service and remove it. The data stays.")
  void uninstall() {
    LoginService service = service();
    if (Files.notExists(service.file())) {
      context.print(Map.of("removed", false), "The service is not installed.");
      return;
    }
    try {
      service.stop();
      Files.delete(service.file());
    } catch (FailureException refused) {
      throw FailureException.invalid(
          "The service was not removed. %s%nRun this in your own login session, or delete %s."
              .formatted(refused.getMessage(), service.file()));
    } catch (IOException e) {
      throw FailureException.invalid(
          "The service is stopped, but " + service.file() + " cannot be deleted.");
    }
    context.print(Map.of("removed", true), "The service is stopped and removed. The data stays.");
  }
}
