package dev.baton.cli;

import static java.util.stream.Collectors.joining;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_FOOTER;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.baton.server.Version;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Adds environment variables and examples to {@code --help}, and reports usage errors. */
final class Help {
  private static final int WIDTH = 100;
  private static final int FLAG_WIDTH = 26;

  private Help() {}

  static void addTo(CommandLine baton, CommandContext context) {
    var sections = new LinkedHashMap<>(baton.getHelpSectionMap());
    sections.put(
        SECTION_KEY_FOOTER,
        help -> help.footer() + variablesOf(help.commandSpec()) + examplesOf(help.commandSpec()));
    baton
        .setHelpSectionMap(sections)
        .setUsageHelpWidth(WIDTH)
        .setUsageHelpLongOptionsMaxWidth(FLAG_WIDTH)
        .setParameterExceptionHandler((error, args) -> reportUsageError(error, context, args))
        .setExecutionStrategy(parsed -> execute(parsed, context));
  }

  /** Reads {@code help agent add} as {@code agent add --help}, and {@code version} likewise. */
  static String[] helpAndVersionAsFlags(String... args) {
    return args.length > 0 && List.of("help", "version").contains(args[0])
        ? Stream.concat(Stream.of(args).skip(1), Stream.of("--" + args[0])).toArray(String[]::new)
        : args;
  }

  private static String variablesOf(CommandSpec command) {
    return section(
        "Variables, each used where its flag is not given",
        command.options().stream()
            .filter(Baton::isSetting)
            .map(OptionSpec::longestName)
            .map(flag -> "%-28s%s".formatted(CommandContext.variableName(flag), flag))
            .toList());
  }

  private static String examplesOf(CommandSpec command) {
    return section(
        "Examples",
        HelpExample.of(command.qualifiedName()).stream()
            .flatMap(example -> Stream.of("# " + example.purpose(), example.line()))
            .toList());
  }

  private static String section(String heading, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream()
            .map("  %s%n"::formatted)
            .collect(joining("", "%n%s:%n".formatted(heading), ""));
  }

  private static int execute(ParseResult parsed, CommandContext context) {
    if (parsed.asCommandLineList().stream().anyMatch(CommandLine::isVersionHelpRequested)) {
      context.print(Map.of("version", Version.CURRENT), "baton " + Version.CURRENT);
      return CommandLine.ExitCode.OK;
    }
    if (SecretArguments.hasMisplacedUrl(parsed.originalArgs())) {
      throw new ParameterException(
          Iterables.getLast(parsed.asCommandLineList()), SecretArguments.MISPLACED_MESSAGE);
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static int reportUsageError(
      ParameterException error, CommandContext context, String... args) {
    CommandLine command = error.getCommandLine();
    PrintWriter err = command.getErr();
    if (String.valueOf(error.getMessage()).equals("Missing required subcommand")) {
      command.usage(err);
      context.printUsageErrorIfJson("Name a command. " + choicesOf(command), args);
    } else {
      String message =
          SecretArguments.hideIn(
              unknownCommand(error).orElseGet(() -> messageOf(error, context)), args);
      context.warn(message);
      context.printUsageErrorIfJson(message, args);
      if (error instanceof UnmatchedArgumentException unmatched) {
        unmatched.getUnmatched().stream()
            .findFirst()
            .flatMap(word -> TypoSuggestions.findClosest(word, commandsAndFlagsOf(command)))
            .ifPresent(nearest -> err.println("Did you mean " + nearest + "?"));
      }
      err.print("Usage: " + command.getHelp().synopsis("Usage: ".length()));
      err.println("For more: " + command.getCommandSpec().qualifiedName() + " --help");
    }
    err.flush();
    return CommandLine.ExitCode.USAGE;
  }

  private static String choicesOf(CommandLine command) {
    return "Choose from: " + String.join(", ", command.getSubcommands().keySet()) + ".";
  }

  private static Set<String> commandsAndFlagsOf(CommandLine command) {
    return Sets.union(
        command.getSubcommands().keySet(), command.getCommandSpec().optionsMap().keySet());
  }

  private static Optional<String> unknownCommand(ParameterException error) {
    var commands = error.getCommandLine().getSubcommands().keySet();
    return error instanceof UnmatchedArgumentException unmatched
            && !unmatched.isUnknownOption()
            && !commands.isEmpty()
        ? unmatched.getUnmatched().stream()
            .findFirst()
            .map(
                word ->
                    "There is no command '%s'. %s"
                        .formatted(word, choicesOf(error.getCommandLine())))
        : Optional.empty();
  }

  /** A bad value that came from a variable is not on the command line, so the variable is named. */
  private static String messageOf(ParameterException error, CommandContext context) {
    String message = String.valueOf(error.getMessage());
    return error.getArgSpec() instanceof OptionSpec flag
            && Baton.isSetting(flag)
            && context.environmentValue(flag.longestName()) != null
        ? "%s. Check %s.".formatted(message, CommandContext.variableName(flag.longestName()))
        : message;
  }
}
