package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.server.Settings;
import dev.baton.store.StoreException;
import dev.baton.url.WebUrl;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;

/** The entry point of the {@code baton} command line. */
@CommandLine.Command(
    name = "baton",
    scope = CommandLine.ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Lets an AI agent work in your own browser, and pass the baton to you when a site wants a human.")
public final class Baton {
  @Mixin final CommandContext context;

  private Baton(CommandContext context) {
    this.context = context;
  }

  public static void main(String[] args) throws IOException {
    // Windows' login service has no standard streams, so it names a file for stdout and stderr.
    String output = System.getProperty("baton.output");
    if (output != null) {
      System.setOut(new PrintStream(new FileOutputStream(output, true), true, UTF_8));
      System.setErr(System.out);
    }
    System.exit(
        run(
            new PrintWriter(System.out, true, Terminal.charsetOf("stdout", System.getProperties())),
            new PrintWriter(System.err, true, Terminal.charsetOf("stderr", System.getProperties())),
            args));
  }

  /** Returns the exit code: 1 for a command that failed, 2 for one that was not understood. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    var context = new CommandContext(System.getenv(), Clock.systemUTC(), out, err);
    if (Arrays.stream(args).anyMatch(Terminal::isGarbled)) {
      context.warn(Terminal.GARBLED_MESSAGE);
      context.printUsageErrorIfJson(Terminal.GARBLED_MESSAGE, args);
      return 2;
    }
    String[] words = Help.helpAndVersionAsFlags(args);
    int code = commandLine(context, words).setOut(out).setErr(err).execute(words);
    if (out.checkError()) {
      context.warn("Cannot write all of the output: its disk is full, or its reader has stopped.");
      return Math.max(code, 1);
    }
    return code;
  }

  /**
   * Builds the command tree. Reading annotations is slow, so if {@code args} names a command, only
   * that command is added.
   */
  static CommandLine commandLine(CommandContext context, String... args) {
    var baton = new CommandLine(new Baton(context));
    if (args.length > 0 && args[0].equals("call")) {
      // An agent runs this one for every step, so it does not even load the others.
      baton.addSubcommand(new CallCommand(context));
    } else {
      commandsFor(context, args).forEach(baton::addSubcommand);
    }
    Help.addTo(baton, context);
    return baton
        .registerConverter(Duration.class, Settings::parseDuration)
        .registerConverter(WebUrl.class, Settings::parseUrl)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setDefaultValueProvider(
            argument ->
                argument instanceof OptionSpec flag && isSetting(flag)
                    ? context.environmentValue(flag.longestName())
                    : null)
        .setExecutionExceptionHandler(
            (thrown, command, parsed) -> {
              context.printFailure(failureOf(thrown));
              return 1;
            });
  }

  private static List<Object> commandsFor(CommandContext context, String... args) {
    List<Object> all =
        List.of(
            new ServeCommand(context),
            new ServiceCommands(context),
            new ConsoleCommand(context),
            new PairCommand(context),
            new AgentCommands(context),
            new StdioCommand(context),
            new CallCommand(context),
            new IdentityCommands(context),
            new WorkspaceCommands(context),
            new BrowserCommands(context),
            new DeviceCommands(context),
            new NotifyCommands(context),
            new RecipeCommands(context),
            new AuditCommand(context),
            new DoctorCommand(context),
            new BackupCommand(context),
            new RestoreCommand(context));
    List<Object> named =
        all.stream()
            .filter(
                command ->
                    args.length > 0
                        && command
                            .getClass()
                            .getAnnotation(CommandLine.Command.class)
                            .name()
                            .equals(args[0]))
            .toList();
    return named.isEmpty() ? all : named;
  }

  /** Whether the flag takes its default from a {@code BATON_} environment variable. */
  static boolean isSetting(OptionSpec flag) {
    return switch (flag.command().name()) {
      case "serve", "install" ->
          !flag.inherited()
              && !flag.usageHelp()
              && !flag.versionHelp()
              && !flag.longestName().equals("--print");
      case "doctor" -> flag.longestName().equals("--chromium");
      case "test" -> flag.longestName().startsWith("--notify-");
      default -> false;
    };
  }

  private static Failure failureOf(Exception thrown) {
    return thrown instanceof StoreException
        ? Failure.of(ErrorCode.INTERNAL_ERROR, String.valueOf(thrown.getMessage()))
        : FailureException.failureOf(thrown);
  }
}
