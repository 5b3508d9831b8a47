package dev.baton.e2e.bench;

import static dev.baton.e2e.bench.contenders.Entrant.AWAY;
import static dev.baton.e2e.bench.contenders.Entrant.BATON;
import static dev.baton.e2e.bench.contenders.Entrant.CDP;
import static dev.baton.e2e.bench.contenders.Entrant.DEVTOOLS;
import static dev.baton.e2e.bench.contenders.Entrant.STOCK;
import static dev.baton.e2e.bench.contenders.Entrant.TUNED;

import dev.baton.e2e.bench.Turns.Player;
import dev.baton.e2e.bench.contenders.Contender;
import dev.baton.e2e.bench.contenders.Entrant;
import dev.baton.e2e.bench.contenders.Lineup;
import dev.baton.e2e.bench.contenders.McpContender;
import dev.baton.e2e.bench.works.HandBack;
import dev.baton.e2e.bench.works.Shop;
import dev.baton.e2e.bench.works.Tracker;
import dev.baton.e2e.bench.works.Trial;
import dev.baton.e2e.harness.Sites;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lets the contenders take turns at each work. {@code docs/performance.md} has the method. */
public final class Bench {
  /** A browser takes 30 new handoffs a minute. */
  private static final int MOST_HANDOFFS = 20;

  private static final int ROWS = 2000;

  private final Options options;
  private final Lineup lineup;
  private final Shop shop;
  private final Report report = new Report();

  private Bench(Options options, Lineup lineup, Shop shop) {
    this.options = options;
    this.lineup = lineup;
    this.shop = shop;
  }

  public static void main(String... arguments) {
    var status = 0;
    try (var lineup = new Lineup();
        var sites = new Sites()) {
      if (List.of(arguments).contains("--help")) {
        System.out.println(Options.USAGE);
      } else {
        new Bench(Options.parse(arguments), lineup, new Shop(sites.at("shop.example.com"))).run();
      }
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + Options.USAGE);
      status = 2;
    } catch (RuntimeException | AssertionError e) {
      e.printStackTrace();
      status = 1;
    }
    // The libraries' threads would keep the JVM alive.
    System.exit(status);
  }

  private void run() {
    for (var work : options.works()) {
      switch (work) {
        case "task" ->
            report.compare(
                "Sign in, fill ten fields, submit, read the confirmation",
                turns(options.chosen(Entrant.values()), options.rounds(), shop::task));
        case "click" ->
            report.compare(
                "One click, and see what changed",
                turns(
                    options.chosen(BATON, STOCK, TUNED, DEVTOOLS, CDP, AWAY),
                    options.rounds(),
                    shop::click));
        case "fetch" ->
            report.compare(
                "A click that asks the server",
                turns(
                    options.chosen(BATON, STOCK, TUNED, DEVTOOLS, CDP),
                    options.fewRounds(),
                    shop::fetch));
        case "table" -> table();
        case "tools" -> tools();
        case "gitea" -> gitea();
        case "open" ->
            alone("Open a page in a new tab", options.rounds(), () -> shop.open(lineup.baton()));
        case "rested" ->
            alone(
                "One click, after four idle seconds",
                Math.min(options.rounds(), 3),
                () -> shop.clickAfter(Duration.ofSeconds(4), lineup.baton()));
        case "rows" -> tenfoldTable();
        case "done" ->
            alone(
                "From Done to the agent's reply",
                Math.min(options.fewRounds(), MOST_HANDOFFS),
                () -> HandBack.on(shop.orderForm(), lineup.baton()));
        default -> throw new IllegalStateException(work);
      }
    }
    report.finish();
  }

  private void table() {
    var entrants = options.chosen(BATON, STOCK, TUNED, DEVTOOLS);
    entrants.forEach(entrant -> shop.showTable(lineup.get(entrant), ROWS));
    report.compare(
        "Snapshot of a 2,000-row table", turns(entrants, options.rounds(), shop::snapshot));
  }

  private void tools() {
    for (var entrant : options.chosen(BATON, STOCK, DEVTOOLS)) {
      report.toolList(entrant.label(), ((McpContender) lineup.get(entrant)).tools());
    }
  }

  private void gitea() {
    var tracker = new Tracker();
    var entrants = options.chosen(BATON, STOCK, TUNED, DEVTOOLS);
    var hasBaton = entrants.contains(BATON);
    if (hasBaton) {
      lineup.baton().closePage();
    }
    entrants.forEach(entrant -> tracker.signIn(lineup.get(entrant)));
    var players = new ArrayList<>(playersOf(entrants, tracker::fileIssue));
    if (hasBaton) {
      tracker.learn(lineup.baton());
      players.add(1, new Player("Baton, as a recipe", () -> tracker.runRecipe(lineup.baton())));
    }
    report.compare("File an issue on Gitea", Turns.take(players, options.fewRounds()));
  }

  private void tenfoldTable() {
    var baton = lineup.baton();
    var smaller = shop.heapOfSnapshot(baton, shop.showTable(baton, ROWS));
    var larger = shop.heapOfSnapshot(baton, shop.showTable(baton, 10 * ROWS));
    var label =
        "Snapshot of %,d rows, which adds %.1f MB to the tab's heap (%,d rows add %.1f MB)"
            .formatted(10 * ROWS, larger / 1e6, ROWS, smaller / 1e6);
    alone(label, options.fewRounds(), () -> shop.snapshot(baton));
  }

  private void alone(String label, int rounds, Supplier<Trial> work) {
    if (!options.chosen(BATON).isEmpty()) {
      report.alone(Turns.take(List.of(new Player(label, work)), rounds).get(0));
    }
  }

  private List<Series> turns(List<Entrant> entrants, int rounds, Function<Contender, Trial> work) {
    return Turns.take(playersOf(entrants, work), rounds);
  }

  private List<Player> playersOf(List<Entrant> entrants, Function<Contender, Trial> work) {
    entrants.forEach(lineup::get);
    return entrants.stream()
        .map(entrant -> new Player(entrant.label(), () -> work.apply(lineup.get(entrant))))
        .toList();
  }
}
