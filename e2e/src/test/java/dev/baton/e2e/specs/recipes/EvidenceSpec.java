package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A run is completed only if each step does what it did when it was recorded. */
class EvidenceSpec extends ShopSpec {
  private static final String BOOKING =
      """
      <p class=error>The heating is broken.</p>
      <input id=l aria-label=Ladder><button id=hold onclick="%s">Hold</button><p id=m role=status></p>""";

  private String learnBooking(String script) {
    var page = agent.open(site.page("/ladders", BOOKING.formatted(script)));
    page.fill("#l", "tall");
    page.click("#hold");
    return recipes.save(page, "hold the tall ladder");
  }

  private Reply book(String id, String ladder) {
    return agent.call("run_recipe", "recipe_id", id, "inputs", Map.of("ladder", ladder));
  }

  @Test
  void aNewErrorOrAnotherAnswerFailsTheRunAndAStandingErrorDoesNot() {
    var id =
        learnBooking(
            """
            if (l.value == 'asked') alert('Sorry, ask the foreman');
            else m.textContent = {short: 'Error: it is taken.', long: 'Someone has that one.'}[l.value] ?? 'Ladder held.'""");

    assertCompleted(book(id, "wide"));
    assertThat(book(id, "short").string("reason")).contains("Error: it is taken.");
    assertThat(book(id, "long").string("reason")).contains("Ladder held.", "Someone has that one.");
    assertThat(book(id, "asked").string("reason")).contains("ask the foreman");
    assertCompleted(book(id, "narrow"));
  }

  @Test
  void aToastThatIsGoneBeforeDoneStillFailsThePersonsStep() {
    site.route("/hold", request -> Response.text("text/plain", "ok"));
    var id =
        learnBooking(
            """
            fetch('/hold', {method: 'POST'}).then(() => {
              if (l.value == 'tall') return;
              m.textContent = 'Could not hold it'; setTimeout(() => m.textContent = '', 1200);
            })""");
    var stopped = book(id, "short");
    var tab = takeOver(stopped);
    tab.locator("#hold").click();
    tab.waitForFunction("m.textContent !== ''");
    tab.waitForFunction("m.textContent === ''");
    handBack(tab, stopped);

    assertThat(book(id, "short").string("reason")).contains("Could not hold it");
  }

  @Test
  void thePersonSeesTheValuesAndTheRelayStoresNone() {
    var stopped = recipes.run(recipes.pick(learnNote()), Map.of("subject", "Pershore egg"));

    assertThat(Http.get(stopped.string("link")).body()).contains("about Pershore egg");
    person.popup().getByText("about Pershore egg").waitFor();
    var tab = takeOver(stopped);
    person.banner(tab).frame().getByText("about Pershore egg").waitFor();
    assertThat(relay.filesContaining("Pershore")).isEmpty();
  }

  @Test
  @OwnEnvironment
  void aListRunsEachRowOnceInOneTabAcrossARestartAndReportsTheRefusedRow() {
    site.route(
        "/notes",
        request ->
            request.body().contains("Taken")
                ? shop.page(
                    "Contact", "<ul class=errorlist><li>That subject exists.</ul>" + shop.noteForm)
                : Response.redirect("/sent"));
    var id = learnNote();
    var rows =
        List.of(Map.of("subject", "One"), Map.of("subject", "Taken"), Map.of("subject", "Three"));
    Object[] call = {"recipe_id", id, "inputs_list", rows};

    var first = agent.call("run_recipe", call);
    var tab = takeOver(first);
    tab.locator("#send").click();
    handBack(tab, first);
    assertThat(recipes.ask("how many notes went out last week").toString()).contains(id);
    var second = agent.call("run_recipe", call);
    assertThat(second.each("rows", "state")).containsExactly("completed");
    takeOver(second);
    relay.kill();
    person.banner(tab).tick("let this recipe run unattended");
    person.banner(tab).press("Done");
    relay.start();
    awaitOnline();
    assertThat(new Handoff(agent, second).outcome().string("state")).isEqualTo("done");
    var other = agent.attempt("run_recipe", "recipe_id", id, "inputs_list", rows.subList(1, 3));
    var end = agent.call("run_recipe", call);

    assertThat(other.errorMessage()).contains("other inputs");
    assertThat(end.string("state")).isEqualTo("failed");
    assertThat(end.each("rows", "state")).containsExactly("completed", "failed", "completed");
    assertThat(end.field("rows").get(1).path("reason").asText()).contains("That subject exists.");
    assertThat(agent.call("run_recipe", call).field("rows")).isEqualTo(end.field("rows"));
    assertThat(shop.notes())
        .containsExactly(
            "subject=Broken+greengage", "subject=One", "subject=Taken", "subject=Three");
    assertThat(agent.call("browser_pages").field("pages")).hasSize(2);
  }

  @Test
  void aPickedCandidateRunsInOneCallAndKeepsItsWording() {
    var id = learnSearch();

    var miss = recipes.ask("is there any quince left");
    var candidate =
        miss.field("error")
            .path("candidates")
            .valueStream()
            .filter(each -> each.path("recipe_id").asText().equals(id))
            .findFirst()
            .orElseThrow();
    var run = agent.call("run_recipe", "recipe_id", id, "inputs", Map.of("search", "quince"));
    var next = recipes.ask("is there any rowan jelly left");

    assertThat(candidate.path("writes").asBoolean(true)).isFalse();
    assertThat(candidate.path("parameters").findValuesAsText("name")).containsExactly("search");
    assertCompleted(run);
    assertThat(recipes.report(run, true).string("seen")).isEqualTo("success");
    assertThat(next.field("parameters").findValuesAsText("value")).containsExactly("rowan jelly");
    assertThat(relay.filesContaining("any quince")).isEmpty();
  }
}
