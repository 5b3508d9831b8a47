package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.doctor.Doctor;
import dev.baton.doctor.Finding;
import dev.baton.extension.ExtensionFolder;
import dev.baton.failure.FailureException;
import dev.baton.managed.ChromiumProgram;
import dev.baton.server.Settings;
import dev.baton.server.Version;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code baton doctor}. */
@CommandLine.Command(
    name = "doctor",
    description =
        "Check data, port, public URL, browsers, extension, Chromium and webhooks, and say how to fix each. Exits with 1 if a check fails.")
final class DoctorCommand implements Callable<Integer> {
  private final CommandContext context;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to try if the relay is not running. Default: the one it last had.")
  private @Nullable Integer port;

  @Option(
      names = "--chromium",
      paramLabel = "PATH",
      description = "The Chromium to check. Default: the one that the relay last used.")
  private @Nullable String chromium;

  DoctorCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    if (port != null && (port < 0 || port > 0xffff)) {
      throw FailureException.invalid("--port is from 0 to 65535.");
    }
    List<Finding> findings =
        new Doctor(
                context.unopenedFolder(),
                context.databaseUrl(),
                context::isAnyRelayRunning,
                context::suggestedCommand,
                Terminal::quoted,
                ExtensionFolder.version(),
                Settings.DEFAULT_URL,
                new ChromiumProgram(chromium, context.environment),
                port)
            .examine(context.clock.instant());
    boolean healthy = findings.stream().noneMatch(each -> each.status() == Finding.Status.FAIL);
    context.print(
        ImmutableMap.of("ok", healthy, "version", Version.CURRENT, "checks", findings),
        findings.stream().map(DoctorCommand::lines).collect(joining()));
    return healthy ? 0 : 1;
  }

  private static String lines(Finding finding) {
    String status = finding.status().name();
    return "%-5s %-11s %s\n"
            .formatted(
                finding.status() == Finding.Status.FAIL ? status : Ascii.toLowerCase(status),
                finding.check(),
                finding.detail())
        + (finding.fix() == null ? "" : finding.fix().indent(18));
  }
}
