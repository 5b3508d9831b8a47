package dev.baton.e2e.bench;

import static dev.baton.e2e.bench.drivers.DriverKind.AGENT_BROWSER;
import static dev.baton.e2e.bench.drivers.DriverKind.AWAY;
import static dev.baton.e2e.bench.drivers.DriverKind.BATON;
import static dev.baton.e2e.bench.drivers.DriverKind.CDP;
import static dev.baton.e2e.bench.drivers.DriverKind.DEVTOOLS;
import static dev.baton.e2e.bench.drivers.DriverKind.STOCK;
import static dev.baton.e2e.bench.drivers.DriverKind.TUNED;

import dev.baton.e2e.bench.Rounds.Participant;
import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.DriverKind;
import dev.baton.e2e.bench.drivers.DriverPool;
import dev.baton.e2e.bench.drivers.McpDriver;
import dev.baton.e2e.bench.workloads.DoneLatency;
import dev.baton.e2e.bench.workloads.GiteaIssues;
import dev.baton.e2e.bench.workloads.Shop;
import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.Sites;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The entry point of {@code scripts/bench}: runs each workload with each driver. {@code
 * docs/reference/benchmarks.md} describes the method.
 */
public final class Bench {
  /** A browser accepts 30 new handoffs a minute. */
  private static final int MAX_HANDOFFS = 20;

  private static final int ROWS = 2000;
  private static final String ONE_ACT = "Baton, as one act";

  private final Options options;
  private final DriverPool drivers;
  private final Shop shop;
  private final Report report = new Report();
  private final PhoneBench phone;
  private final ManagedBench managed;

  private Bench(Options options, DriverPool drivers, Sites sites) {
    this.options = options;
    this.drivers = drivers;
    shop = new Shop(sites.at("shop.example.com"));
    phone = new PhoneBench(options, report, drivers, sites.at("phone.example.com"));
    managed = new ManagedBench(options, report, sites.at("mail.example.com"));
  }

  public static void main(String... arguments) {
    var status = 0;
    try (var drivers = new DriverPool();
        var sites = new Sites()) {
      if (List.of(arguments).contains("--help")) {
        System.out.println(Options.USAGE);
      } else {
        new Bench(Options.parse(arguments), drivers, sites).run();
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
    for (var workload : options.parts()) {
      switch (workload) {
        case "task" -> task();
        case "steps" -> steps();
        case "click" -> click();
        case "fetch" ->
            report.compare(
                "A click that asks the server",
                runRounds(
                    options.chosen(BATON, STOCK, TUNED, DEVTOOLS, AGENT_BROWSER, CDP),
                    options.fewRounds(),
                    shop::fetch));
        case "table" -> table();
        case "tools" -> tools();
        case "gitea" -> gitea();
        case "open" ->
            measureBatonOnly(
                "Open a page in a new tab", options.rounds(), () -> shop.open(drivers.baton()));
        case "rested" ->
            measureBatonOnly(
                "One click, after four idle seconds",
                Math.min(options.rounds(), 3),
                () -> shop.clickAfter(Duration.ofSeconds(4), drivers.baton()));
        case "rows" -> tenfoldTable();
        case "done" ->
            measureBatonOnly(
                "From Done to the agent's reply",
                Math.min(options.fewRounds(), MAX_HANDOFFS),
                () -> DoneLatency.measure(shop.orderForm(), drivers.baton()));
        case "managed" -> managed.run();
        case "phone-tap" -> phone.tap();
        case "phone-first" -> phone.firstPicture();
        case "phone-slow" -> phone.slowLink(Duration.ofMillis(150));
        case "phone-far" -> phone.slowLink(Duration.ofMillis(300));
        case "phone-bytes" -> phone.bytes();
        case "phone-views" -> phone.views();
        default -> throw new IllegalStateException(workload);
      }
    }
    report.finish();
  }

  private void task() {
    var all = runRounds(options.chosen(DriverKind.values()), options.rounds(), shop::task);
    report.compare("Sign in, fill ten fields, submit, read the confirmation", all);
    report.addTarget("Form, with a call for each form", all, BATON.label(), 0.25);
  }

  private void steps() {
    var kinds = options.chosen(BATON, STOCK, TUNED, AGENT_BROWSER, CDP);
    var participants = new ArrayList<>(participantsOf(kinds, shop::taskStepByStep));
    if (kinds.contains(BATON)) {
      participants.add(1, new Participant(ONE_ACT, () -> shop.taskAsOneAct(drivers.baton())));
    }
    var all = Rounds.run(participants, options.rounds());
    report.compare("The same form, with a call for each step", all);
    report.addTarget("Form, with a call for each step", all, BATON.label(), 0.25);
    report.addTarget("Form, as one act", all, ONE_ACT, 0.22);
  }

  private void click() {
    var kinds = options.chosen(BATON, STOCK, TUNED, DEVTOOLS, AGENT_BROWSER, CDP, AWAY);
    var all = runRounds(kinds, options.rounds(), shop::click);
    report.compare("One click, and see what changed", all);
    report.addTarget("Click", all, BATON.label(), 0.07);
  }

  private void table() {
    var kinds = options.chosen(BATON, STOCK, TUNED, DEVTOOLS, AGENT_BROWSER);
    kinds.forEach(kind -> shop.showTable(drivers.get(kind), ROWS));
    var all = runRounds(kinds, options.rounds(), shop::snapshot);
    report.compare("Snapshot of a 2,000-row table", all);
    report.addTarget("Snapshot of 2,000 rows", all, BATON.label(), 0.1);
  }

  private void tools() {
    for (var kind : options.chosen(BATON, STOCK, DEVTOOLS)) {
      report.toolList(kind.label(), ((McpDriver) drivers.get(kind)).tools());
    }
  }

  private void gitea() {
    var issues = new GiteaIssues();
    var kinds = options.chosen(BATON, STOCK, TUNED, DEVTOOLS, AGENT_BROWSER);
    var hasBaton = kinds.contains(BATON);
    if (hasBaton) {
      drivers.baton().closePage();
    }
    kinds.forEach(kind -> issues.signIn(drivers.get(kind)));
    var participants = new ArrayList<>(participantsOf(kinds, issues::fileIssue));
    if (hasBaton) {
      issues.learn(drivers.baton());
      participants.add(
          1, new Participant("Baton, as a recipe", () -> issues.runRecipe(drivers.baton())));
    }
    report.compare("File an issue on Gitea", Rounds.run(participants, options.fewRounds()));
  }

  private void tenfoldTable() {
    var baton = drivers.baton();
    var smaller = shop.heapOfSnapshot(baton, shop.showTable(baton, ROWS));
    var larger = shop.heapOfSnapshot(baton, shop.showTable(baton, 10 * ROWS));
    var label =
        "Snapshot of %,d rows, which adds %.1f MB to the tab's heap (%,d rows add %.1f MB)"
            .formatted(10 * ROWS, larger / 1e6, ROWS, smaller / 1e6);
    measureBatonOnly(label, options.fewRounds(), () -> shop.snapshot(baton));
  }

  private void measureBatonOnly(String label, int rounds, Supplier<Trial> workload) {
    if (!options.chosen(BATON).isEmpty()) {
      report.addBatonOnly(Rounds.run(List.of(new Participant(label, workload)), rounds).get(0));
    }
  }

  private List<Series> runRounds(
      List<DriverKind> kinds, int rounds, Function<Driver, Trial> workload) {
    return Rounds.run(participantsOf(kinds, workload), rounds);
  }

  private List<Participant> participantsOf(
      List<DriverKind> kinds, Function<Driver, Trial> workload) {
    kinds.forEach(drivers::get);
    return kinds.stream()
        .map(kind -> new Participant(kind.label(), () -> workload.apply(drivers.get(kind))))
        .toList();
  }
}
