package dev.baton.cli;

import static java.util.Objects.requireNonNullElse;

import dev.baton.access.FailureException;
import dev.baton.access.WebUrl;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.store.StoreException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;

/** The command line. */
@CommandLine.Command(
    name = "baton",
    scope = CommandLine.ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    description =
        "Lets an AI agent work in your own browser, and pass the baton to you when a site wants a human.")
public final class Baton {
  @Mixin final Shell shell;

  private Baton(Shell shell) {
    this.shell = shell;
  }

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, true, Charset.defaultCharset()),
            new PrintWriter(System.err, true, Charset.defaultCharset()),
            args));
  }

  /** Returns the exit code: 1 for a command that failed, 2 for one that was not understood. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return commandLine(new Shell(System.getenv(), Clock.systemUTC(), out, err))
        .setOut(out)
        .setErr(err)
        .execute(args);
  }

  static CommandLine commandLine(Shell shell) {
    var serve = new CommandLine(new ServeCommand(shell));
    var baton =
        new CommandLine(new Baton(shell))
            .addSubcommand(serve)
            .addSubcommand(new PairCommand(shell))
            .addSubcommand(new AgentCommands(shell))
            .addSubcommand(new IdentityCommands(shell))
            .addSubcommand(new WorkspaceCommands(shell))
            .addSubcommand(new BrowserCommands(shell))
            .registerConverter(Duration.class, Settings::parseDuration)
            .registerConverter(WebUrl.class, Settings::parseUrl)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (thrown, command, parsed) -> {
                  shell.printFailure(
                      thrown instanceof StoreException unusable
                          ? new Failure(
                              ErrorCode.INTERNAL_ERROR,
                              String.valueOf(unusable.getMessage()),
                              null,
                              null)
                          : FailureException.failureOf(thrown));
                  return 1;
                });
    baton.getCommandSpec().version("baton " + version());
    serve.setDefaultValueProvider(
        argument ->
            argument instanceof OptionSpec flag
                    && !flag.inherited()
                    && !flag.usageHelp()
                    && !flag.versionHelp()
                ? shell.variable(flag.longestName())
                : null);
    return baton;
  }

  static String version() {
    return requireNonNullElse(Baton.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
