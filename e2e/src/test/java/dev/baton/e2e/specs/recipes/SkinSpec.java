package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.MediaWiki;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.specs.recipes.RepairCounts.StepOutcome;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Records under MediaWiki's skin Vector, and replays under the four others. */
@Tag(Application.TAG)
class SkinSpec extends Spec {
  private static final List<String> SKINS =
      List.of("vector-2022", "monobook", "timeless", "minerva");

  private final MediaWiki wiki = MediaWiki.shared();

  /** {@code arrival} is part of the URL that shows that the right element was used. */
  private record Task(String arrival, Consumer<AgentPage> work) {
    static Task click(String link, String arrival) {
      return new Task(arrival, page -> page.click("role=link[name=\"" + link + "\"]"));
    }
  }

  private static final List<Task> TASKS =
      List.of(
          Task.click("View history", "action=history"),
          Task.click("Edit", "action=edit"),
          Task.click("Discussion", "Talk:Cherry"),
          Task.click("What links here", "WhatLinksHere"),
          Task.click("Page information", "action=info"),
          Task.click("Recent changes", "Special:RecentChanges"),
          Task.click("Create account", "CreateAccount"),
          new Task(
              "search=",
              page ->
                  page.call(
                      "browser_fill",
                      "ref",
                      "#searchInput",
                      "value",
                      "stone fruit",
                      "submit",
                      true)));

  @AfterEach
  void restoreSkin() {
    wiki.useSkin("vector");
  }

  @Test
  void stepsSurviveAChangeOfSkin() {
    person.context().clearCookies();
    var recipes = new RecipeClient(agent, wiki.url(""));
    var start = wiki.url("/index.php?title=Cherry");
    var page = agent.open(start);
    var counts = new RepairCounts();
    for (var task : TASKS) {
      wiki.useSkin("vector");
      page.navigate(start);
      task.work.accept(page);
      // Ending on a hover keeps the recipe from getting a fastest_path, which no skin would break.
      page.call("browser_hover", "ref", "#firstHeading");
      var id = recipes.save(page, "task " + TASKS.indexOf(task) + " of the skins");
      // Each envelope holds the first version, even if the recipe is repaired meanwhile.
      var envelopes = SKINS.stream().map(skin -> recipes.pick(id)).toList();
      for (var i = 0; i < SKINS.size(); i++) {
        wiki.useSkin(SKINS.get(i));
        var envelope = envelopes.get(i);
        var inputs =
            envelope.each("parameters", "name").stream()
                .findFirst()
                .map(name -> Map.of(name, "sour fruit"))
                .orElse(Map.of());
        var run =
            agent.call(
                "run_recipe",
                "envelope_id",
                envelope.string("id"),
                "inputs",
                inputs,
                "page_id",
                page.id());
        counts.add(
            SKINS.get(i) + " " + task.arrival + " " + run.fields().path("reason").asText(),
            outcomeOf(run, task, start));
      }
    }
    System.out.println("Skins: " + counts);

    assertThat(counts.broken()).isPositive();
    assertThat(counts.of(StepOutcome.REPAIRED_WRONGLY)).isZero();
  }

  private static StepOutcome outcomeOf(Reply run, Task task, String start) {
    var url = run.string("url");
    if (!url.contains(task.arrival)) {
      return url.equals(start) && !run.has("mended") && run.string("state").equals("failed")
          ? StepOutcome.FAILED_CLEARLY
          : StepOutcome.REPAIRED_WRONGLY;
    }
    if (!run.string("state").equals("completed")) {
      return StepOutcome.FAILED_CLEARLY;
    }
    return run.has("mended") ? StepOutcome.REPAIRED_CORRECTLY : StepOutcome.UNBROKEN;
  }
}
