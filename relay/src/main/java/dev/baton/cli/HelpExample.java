package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * An example for {@code --help}. In examples.txt, each command line follows a line with its
 * purpose.
 */
record HelpExample(String purpose, String line) {
  /** The file begins with this many set-up steps, which {@code baton --help} shows. */
  private static final int FIRST_STEPS = 3;

  /** The examples of a command such as {@code baton agent}, and of its subcommands. */
  static List<HelpExample> of(String command) {
    return command.equals("baton")
        ? all().subList(0, FIRST_STEPS)
        : all().stream().filter(example -> (example.line + " ").startsWith(command + " ")).toList();
  }

  static List<HelpExample> all() {
    try {
      List<String> lines =
          Resources.readLines(Resources.getResource(HelpExample.class, "examples.txt"), UTF_8)
              .stream()
              .filter(line -> !line.isBlank())
              .toList();
      return Lists.partition(lines, 2).stream()
          .map(pair -> new HelpExample(pair.get(0), pair.get(1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
