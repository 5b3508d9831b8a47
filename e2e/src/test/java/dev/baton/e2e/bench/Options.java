package dev.baton.e2e.bench;

import dev.baton.e2e.bench.contenders.Entrant;
import java.util.List;
import java.util.stream.Stream;

/** The command line of {@code scripts/bench}. */
record Options(int rounds, List<String> works, List<String> tools) {
  private static final List<String> WORKS =
      List.of(
          "task", "click", "fetch", "table", "tools", "gitea", "open", "rested", "rows", "done");
  private static final List<String> TOOLS = Stream.of(Entrant.values()).map(Entrant::key).toList();

  static final String USAGE =
      "scripts/bench [--rounds 15] [--only %s] [--with %s]"
          .formatted(String.join(",", WORKS), String.join(",", TOOLS));

  /** Throws an {@link IllegalArgumentException} that names what is wrong. */
  static Options parse(String... arguments) {
    var options = new Options(15, WORKS, TOOLS);
    for (var i = 0; i < arguments.length; i += 2) {
      var value = i + 1 < arguments.length ? arguments[i + 1] : "";
      options =
          switch (arguments[i]) {
            case "--rounds" -> new Options(count(value), options.works, options.tools);
            case "--only" -> new Options(options.rounds, among(WORKS, value), options.tools);
            case "--with" -> new Options(options.rounds, options.works, among(TOOLS, value));
            default -> throw new IllegalArgumentException("Unknown option " + arguments[i]);
          };
    }
    return options;
  }

  private static int count(String value) {
    if (!value.matches("[1-9]\\d{0,3}")) {
      throw new IllegalArgumentException("--rounds takes a number from 1 to 9999");
    }
    return Integer.parseInt(value);
  }

  private static List<String> among(List<String> known, String value) {
    var names = List.of(value.split(",", -1));
    if (!known.containsAll(names)) {
      throw new IllegalArgumentException("Unknown name in \"" + value + "\"");
    }
    return names;
  }

  /** The rounds of a work whose turns take seconds. */
  int fewRounds() {
    return (rounds + 1) / 2;
  }

  List<Entrant> chosen(Entrant... entrants) {
    return Stream.of(entrants).filter(entrant -> tools.contains(entrant.key())).toList();
  }
}
