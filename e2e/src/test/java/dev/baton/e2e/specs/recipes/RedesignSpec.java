package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.specs.recipes.RepairCounts.StepOutcome;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Records one step for each control of {@code sites/redesigns/original.html}, and replays it on the
 * other pages there. A control has the same {@code data-is} in every design, which no locator uses.
 */
@RunsInParallel
class RedesignSpec extends Spec {
  private static final List<String> REDESIGNS =
      List.of("framework", "reworded", "reordered", "utility", "moved");
  private static final List<String> FIELDS = List.of("search", "city", "postcode", "billing-city");
  private static final List<String> PRESSED =
      List.of(
          "orders",
          "account",
          "help",
          "filters",
          "export",
          "next",
          "edit-delivery",
          "edit-billing",
          "returns");

  private static final String RECORDER =
      UsageLog.SCRIPT
          + """
      <script>
        const note = (event) => used(event.target.closest('[data-is]')?.dataset.is ?? 'other');
        addEventListener('click', (event) => { event.preventDefault(); if (!event.target.matches('input')) note(event); });
        addEventListener('input', note);
      </script>""";

  private int recordings;
  private volatile String design;
  private UsageLog usage;
  private RecipeClient recipes;
  private AgentPage page;

  @BeforeEach
  void serve() {
    design = "original";
    site.route(
        "/desk",
        request ->
            Response.html(
                Files.readString(Project.ROOT.resolve("e2e/sites/redesigns/" + design + ".html"))
                    + RECORDER));
    usage = new UsageLog(site);
    recipes = new RecipeClient(agent, site.origin());
    page = agent.open(site.url("/desk"));
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void mostBrokenStepsAreRepairedAndHardlyAnyWrongly() {
    var counts = new RepairCounts();
    for (var redesign : REDESIGNS) {
      FIELDS.forEach(control -> counts.add(redesign + " " + control, replay(control, redesign)));
      PRESSED.forEach(control -> counts.add(redesign + " " + control, replay(control, redesign)));
    }
    System.out.println("Redesigns: " + counts);

    assertThat(counts.broken()).isGreaterThanOrEqualTo(50);
    assertThat(counts.of(StepOutcome.REPAIRED_CORRECTLY) * 100)
        .isGreaterThanOrEqualTo(counts.broken() * 80);
    assertThat(counts.of(StepOutcome.REPAIRED_WRONGLY) * 100)
        .isLessThanOrEqualTo(counts.broken() * 2);
  }

  @Test
  void aControlThatIsGoneIsNotMistakenForItsLookAlike() {
    assertThat(List.of("city", "orders", "export", "next", "edit-delivery", "returns"))
        .allSatisfy(
            control -> assertThat(replay(control, "gutted")).isEqualTo(StepOutcome.FAILED_CLEARLY));
  }

  @Test
  @Tag("measurement")
  void describingAnElementForTheJournalIsTimed() {
    var url =
        site.page(
            "/long",
            "<table>"
                + "<tr><td>Crate<td><a href=/crate>Open</a><td><button>Inspect</button>"
                    .repeat(1000));
    var ref = agent.open(url).ref("button \"Inspect\"");
    var script =
        """
        chrome.tabs.query({url: '%s'}).then(([tab]) => chrome.scripting.executeScript({
          target: {tabId: tab.id},
          args: ['%s'],
          func: async (ref) => {
            const request = {name: 'describeControl', args: [{value: 'press'}, {value: ref}], expiresAt: Date.now() + 60000};
            const times = [];
            let reply;
            for (let i = 0; i < 21; i++) {
              await new Promise((resolve) => setTimeout(resolve));
              const start = performance.now();
              [reply] = await batonEngine.answerAll([JSON.stringify(request)]);
              times.push(performance.now() - start);
            }
            return {reply, median: times.sort((a, b) => a - b)[10]};
          },
        })).then(([{result}]) => result)""";

    var result = chromium.inWorker(script.formatted(url, ref));

    System.out.printf(
        "Describing an element among 6,000: %.1f ms%n", result.path("median").asDouble());
    assertThat(result.path("reply").asText()).contains("locators");
  }

  /** Each replay needs a new recipe: a run reports a repair only of the newest version. */
  private Reply recordStep(String control) {
    design = "original";
    page.navigate(site.url("/desk"));
    var locator = "[data-is=" + control + "]";
    if (FIELDS.contains(control)) {
      page.fill(locator, "Zennor");
    } else {
      page.click(locator);
    }
    return recipes.pick(recipes.save(page, "task " + ++recordings));
  }

  private StepOutcome replay(String control, String redesign) {
    var envelope = recordStep(control);
    var isField = FIELDS.contains(control);
    design = redesign;
    var before = usage.all().size();
    var inputs = isField ? Map.of(envelope.each("parameters", "name").get(0), "Morvah") : Map.of();
    var run =
        agent.call(
            "run_recipe",
            "envelope_id",
            envelope.string("id"),
            "inputs",
            inputs,
            "page_id",
            page.id());
    var used = usage.all().stream().skip(before).distinct().toList();
    if (used.isEmpty()) {
      assertThat(run.string("state")).isEqualTo("failed");
      return StepOutcome.FAILED_CLEARLY;
    }
    if (!used.equals(List.of(control))) {
      return StepOutcome.REPAIRED_WRONGLY;
    }
    return run.has("mended") ? StepOutcome.REPAIRED_CORRECTLY : StepOutcome.UNBROKEN;
  }
}
