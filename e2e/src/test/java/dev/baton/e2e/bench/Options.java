package dev.baton.e2e.bench;

import dev.baton.e2e.bench.drivers.DriverKind;
import java.util.List;
import java.util.stream.Stream;

/** The command line of {@code scripts/bench}. */
record Options(int rounds, List<String> workloads, List<String> tools) {
  private static final List<String> WORKLOADS =
      List.of(
          "task", "steps", "click", "fetch", "table", "tools", "gitea", "open", "rested", "rows",
          "done", "phone", "managed");

  /** The parts of the workload {@code phone}, which can also be chosen one by one. */
  private static final List<String> PHONE_PARTS =
      List.of("phone-tap", "phone-first", "phone-slow", "phone-far", "phone-bytes", "phone-views");

  private static final List<String> NAMES =
      Stream.concat(WORKLOADS.stream(), PHONE_PARTS.stream()).toList();
  private static final List<String> TOOLS =
      Stream.of(DriverKind.values()).map(DriverKind::key).toList();

  static final String USAGE =
      "scripts/bench [--rounds 15] [--only %s] [--with %s]"
          .formatted(String.join(",", NAMES), String.join(",", TOOLS));

  /** Throws an {@link IllegalArgumentException} that names what is wrong. */
  static Options parse(String... arguments) {
    var options = new Options(15, WORKLOADS, TOOLS);
    for (var i = 0; i < arguments.length; i += 2) {
      var value = i + 1 < arguments.length ? arguments[i + 1] : "";
      options =
          switch (arguments[i]) {
            case "--rounds" -> new Options(parseRounds(value), options.workloads, options.tools);
            case "--only" -> new Options(options.rounds, parseNames(NAMES, value), options.tools);
            case "--with" ->
                new Options(options.rounds, options.workloads, parseNames(TOOLS, value));
            default -> throw new IllegalArgumentException("Unknown option " + arguments[i]);
          };
    }
    return options;
  }

  private static int parseRounds(String value) {
    if (!value.matches("[1-9]\\d{0,3}")) {
      throw new IllegalArgumentException("--rounds takes a number from 1 to 9999");
    }
    return Integer.parseInt(value);
  }

  private static List<String> parseNames(List<String> known, String value) {
    var names = List.of(value.split(",", -1));
    if (!known.containsAll(names)) {
      throw new IllegalArgumentException("Unknown name in \"" + value + "\"");
    }
    return names;
  }

  /** The chosen workloads, with {@code phone} replaced by its parts. */
  List<String> parts() {
    return workloads.stream()
        .flatMap(name -> name.equals("phone") ? PHONE_PARTS.stream() : Stream.of(name))
        .toList();
  }

  /** The number of rounds for a workload whose trials take seconds. */
  int fewRounds() {
    return (rounds + 1) / 2;
  }

  List<DriverKind> chosen(DriverKind... kinds) {
    return Stream.of(kinds).filter(kind -> tools.contains(kind.key())).toList();
  }
}
