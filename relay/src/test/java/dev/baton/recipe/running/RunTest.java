package dev.baton.recipe.running;

import static dev.baton.recipe.learning.JournalBuilder.button;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.page;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestDatabase;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.Control;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.Journal;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand;
import dev.baton.protocol.RecipeCommand.Progress;
import dev.baton.protocol.Wire;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.learning.JournalBuilder;
import dev.baton.store.Database;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs a recipe of four steps: open, click, fill, and an irreversible click. */
class RunTest extends TestRelay {
  private static final Map<String, String> INPUTS = Map.of("subject", "Zanzibar");

  private Database database;
  private RecipeStore store;
  private StoredRecipe saved;
  private String envelope;

  @BeforeEach
  void saveAndAsk() {
    database = TestDatabase.open(relay.data);
    store = new RecipeStore(database, relay.clock);
    JournalBuilder work =
        JournalBuilder.at("/")
            .click(link("contact", "Contact"))
            .to("/contact")
            .fill(field("subject", "Subject"), "Hello")
            .click(submit("send", "Send"))
            .to("/sent")
            .posting();
    saved = store.save(1, work.learn("send Hello"), RecipeHealth.UNPROVEN);
    envelope = envelopeFor(agent);
    browser.hold(RecipeCommand.class);
  }

  @AfterEach
  void closeDatabase() {
    database.close();
  }

  private String envelopeFor(Client client) {
    var id = relay.access().agents().authenticate("Bearer " + client.token()).orElseThrow().id();
    return relay.envelopes().issue(id, saved, Map.of(), null).id().value();
  }

  private StoredRecipe stored() {
    return store.find(1, saved.id()).orElseThrow();
  }

  private CompletableFuture<ToolResult> run() {
    return agent.callAsync("run_recipe", "envelope_id", envelope, "inputs", INPUTS);
  }

  private FromRelay.Call step(int index) {
    FromRelay.Call call = browser.nextHeld();
    assertThat(((RecipeCommand.TakeStep) call.command()).index()).isEqualTo(index);
    return call;
  }

  private void answer(int index, Progress progress, Control mended) {
    browser.succeed(
        step(index), new RecipeCommand.StepTaken(progress, mended, null, null, null, null));
  }

  private void done(int... indexes) {
    for (int index : indexes) {
      answer(index, Progress.DONE, null);
    }
  }

  private void show(PageInfo pageInfo) {
    browser.succeed(
        browser.nextHeld(),
        new RecipeCommand.Reviewed(pageInfo, "- heading", false, false, false, null, null, null));
  }

  private ToolResult handedOff(HandoffMove ending) {
    var call = run();
    done(1, 2);
    answer(3, Progress.NEEDS_PERSON, null);
    ToolResult stopped = Wait.of(call);
    assertThat(stopped.get("state")).isEqualTo("handed_off");
    assertThat(Wait.of(run()).get("link")).isEqualTo(stopped.get("link"));
    browser.move(stopped.get("handoff_id"), stopped.get("page_id"), HandoffMove.OPEN, ending);
    return stopped;
  }

  @Test
  void aRunGoesOnAfterARestartFromItsStoredPositionWithNoInputOnDisk() throws IOException {
    handedOff(HandoffMove.DONE);
    relay.restart();
    browser.connect();

    var call = run();
    done(3);
    show(page("/sent"));

    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
    assertThat(browser.commands(Command.Open.class)).hasSize(1);
    assertThat(stored().health()).isEqualTo(RecipeHealth.PROVEN);
    assertThat(relay.dataFolderText()).doesNotContain("Zanzibar");
  }

  @Test
  void aRepeatedCallNeverStartsAWritingRunAgain() {
    var first = run();
    FromRelay.Call held = step(1);
    assertThat(Wait.of(run()).get("state")).isEqualTo("running");
    browser.succeed(held, new RecipeCommand.StepTaken(Progress.DONE, null, null, null, null, null));
    done(2, 3);
    show(page("/sent"));
    Wait.of(first);

    var again = run();
    show(page("/sent"));
    assertThat(Wait.of(again).get("state")).isEqualTo("completed");
    relay.restart();
    assertThat(Wait.of(run()).get("error/message")).contains("nothing was done now");
    assertThat(browser.commands(RecipeCommand.TakeStep.class)).hasSize(3);
  }

  @Test
  void aLongRunAnswersRunningAndAPauseLeavesItWhereItIs() {
    var call = run();
    FromRelay.Call slow = step(1);
    relay.clock.advance(Duration.ofSeconds(35));
    browser.succeed(slow, new RecipeCommand.StepTaken(Progress.DONE, null, null, null, null, null));
    assertThat(Wait.of(call).get("state")).isEqualTo("running");

    call = run();
    browser.fail(step(2), ErrorCode.PAUSED);
    assertThat(Wait.of(call).error()).isEqualTo("paused");

    call = run();
    done(2, 3);
    show(page("/sent"));
    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
  }

  @Test
  void anUnseenClickCountsOnlyWithTheExpectedPage() {
    handedOff(HandoffMove.DONE);
    var call = run();
    answer(3, Progress.LEFT, null);
    show(page("/help"));
    assertThat(Wait.of(call).error()).isEqualTo("outcome_unknown");

    call = run();
    answer(3, Progress.LEFT, null);
    show(page("/sent"));
    show(page("/sent"));
    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
  }

  @Test
  void aDeclinedHandoffEndsTheRunAndIsNotTheRecipesFault() {
    handedOff(HandoffMove.DECLINE);

    assertThat(Wait.of(run()).get("reason")).contains("declined");
    assertThat(stored().failures()).isZero();
  }

  @Test
  void aRepairIsKeptOnlyIfItLedToTheExpectedPage() {
    for (String end : new String[] {"/help", "/sent"}) {
      assertThat(stored().version()).isEqualTo(1);
      envelope = envelopeFor(agent);
      var call = run();
      answer(1, Progress.DONE, link("write", "Write"));
      done(2, 3);
      show(page(end));
      assertThat(Wait.of(call).fields().has("mended")).isEqualTo(end.equals("/sent"));
    }

    assertThat(stored().recipe().steps().get(1).locator()).isEqualTo("#write");
    assertThat(stored().health()).isEqualTo(RecipeHealth.MENDED);
  }

  @Test
  void twoMissingElementFailuresQuarantineTheRecipe() {
    for (RecipeHealth after : new RecipeHealth[] {RecipeHealth.STALE, RecipeHealth.QUARANTINED}) {
      var call = run();
      browser.fail(step(1), ErrorCode.ELEMENT_NOT_FOUND);
      show(page("/"));
      assertThat(Wait.of(call).get("step")).isEqualTo("2");
      assertThat(stored().health()).isEqualTo(after);
    }
    assertThat(Wait.of(run()).get("error/message")).contains("quarantined");
  }

  @Test
  void wrongInputsAndAnothersEnvelopeAreRefusedBeforeAnythingIsDone() {
    assertThat(agent.tryCall("run_recipe", "envelope_id", envelope).get("error/message"))
        .contains("subject");
    assertThat(
            agent
                .tryCall("run_recipe", "id", envelope, "inputs", Map.of("subject", "a", "b", "c"))
                .error())
        .isEqualTo("invalid_argument");
    Client bob = relay.agent("bob");
    assertThat(bob.tryCall("run_recipe", "envelope_id", envelope, "inputs", INPUTS).error())
        .isEqualTo("envelope_not_found");
    assertThat(bob.tryCall("report_outcome", "envelope_id", envelope, "success", false).error())
        .isEqualTo("envelope_not_found");
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void aRepeatedCallByRecipeIdContinuesItsRunAndDoesNotWriteAgainAfterARestart() {
    Object[] byId = {"recipe_id", saved.id().value(), "inputs", INPUTS};
    var call = agent.callAsync("run_recipe", byId);
    done(1);
    browser.fail(step(2), ErrorCode.PAUSED);
    Wait.of(call);
    call = agent.callAsync("run_recipe", byId);
    done(2, 3);
    show(page("/sent"));
    assertThat(Wait.of(call).get("id")).startsWith("env_");
    relay.restart();

    assertThat(agent.tryCall("run_recipe", byId).get("error/message"))
        .contains("nothing was done now");
    assertThat(browser.commands(Command.Open.class)).hasSize(1);
  }

  @Test
  void aListWithABadRowRunsNoneAndAStoppedListGoesOnAtItsRow() {
    assertThat(
            agent
                .tryCall(
                    "run_recipe", "envelope_id", envelope, "inputs_list", List.of(INPUTS, Map.of()))
                .get("error/message"))
        .startsWith("Row 2");
    assertThat(browser.calls).isEmpty();
    Object[] list = {
      "envelope_id", envelope, "inputs_list", List.of(INPUTS, Map.of("subject", "Pemba"))
    };

    var call = agent.callAsync("run_recipe", list);
    done(1, 2, 3);
    show(page("/sent"));
    browser.fail(step(0), ErrorCode.NAVIGATION_FAILED);
    show(new PageInfo("https://example.com", "", 0, false, null));
    assertThat(Wait.of(call).fields().findValuesAsText("state"))
        .containsExactlyInAnyOrder("failed", "completed", "failed");
    call = agent.callAsync("run_recipe", list);
    done(0, 1, 2, 3);
    show(page("/sent"));

    assertThat(Wait.of(call).fields().findValuesAsText("state"))
        .containsExactly("completed", "completed", "completed");
  }

  @Test
  void aWaitForThePageToLoadMayRunOutButNotAWaitForAResult() {
    var work =
        JournalBuilder.at("/")
            .perform(ActionType.WAIT_FOR, "Welcome")
            .click(button("sum", "Sum"))
            .perform(ActionType.WAIT_FOR, "Total");
    saved = store.save(1, work.learn("add it up"), RecipeHealth.UNPROVEN);
    var call = agent.callAsync("run_recipe", "envelope_id", envelopeFor(agent));
    browser.fail(step(1), ErrorCode.TIMEOUT);
    done(2);
    browser.fail(step(3), ErrorCode.TIMEOUT);
    show(page("/"));

    assertThat(Wait.of(call).get("state")).isEqualTo("failed");
    assertThat(Wait.of(call).get("step")).isEqualTo("4");
  }

  @Test
  void anEnvelopeIsDeletedAfterItsRetention() {
    relay.restart("--envelope-retention", "1m");

    relay.advanceTime(Duration.ofSeconds(65));

    assertThat(Wait.of(run()).error()).isEqualTo("envelope_not_found");
  }

  @Test
  void aViewerReportsOverHttpOnceAndItsEvidenceIsNotStored() throws IOException {
    Client viewer = relay.agent("vi", "--role", "view");
    String body =
        Json.object(
                "id",
                envelopeFor(viewer),
                "success",
                true,
                "evidence",
                Map.of("what_happened", "Zanzibar"))
            .toString();
    HttpRequest.Builder report =
        viewer.request("/v1/outcomes").POST(HttpRequest.BodyPublishers.ofString(body));

    assertThat(Client.send(report).body()).isEqualTo("{\"recorded\":true,\"seen\":\"nothing\"}");
    assertThat(Client.send(report).body()).isEqualTo("{\"recorded\":false}");
    assertThat(stored().health()).isEqualTo(RecipeHealth.UNPROVEN);
    assertThat(relay.dataFolderText()).doesNotContain("Zanzibar");
  }

  @Test
  void aConfirmationThatThePersonAlreadyGaveIsNotAFailure() {
    JournalBuilder work =
        JournalBuilder.at("/notes/old")
            .click(submit("delete", "Delete"))
            .click(button("confirm", "Confirm"))
            .to("/notes")
            .posting();
    saved = store.save(1, work.learn("delete the old note"), RecipeHealth.UNPROVEN);
    envelope = envelopeFor(agent);

    var call = agent.callAsync("run_recipe", "envelope_id", envelope);
    done(1);
    browser.fail(step(2), ErrorCode.ELEMENT_NOT_FOUND);
    show(page("/notes/old"));
    assertThat(Wait.of(call).error()).isEqualTo("outcome_unknown");

    call = agent.callAsync("run_recipe", "envelope_id", envelope);
    browser.fail(step(2), ErrorCode.ELEMENT_NOT_FOUND);
    show(page("/notes"));
    show(page("/notes"));
    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
  }

  @Test
  void eachStoredPositionIsReadWithItsOwnEnvelopesRecipe() {
    var agentId =
        relay.access().agents().authenticate("Bearer " + agent.token()).orElseThrow().id();
    var positions = new RunPositionStore(database, relay.cluster().leases());
    var work = JournalBuilder.at("/").click(link("help", "Help")).to("/help");
    var other = store.save(1, work.learn("show the help"), RecipeHealth.UNPROVEN);

    for (var recipe : List.of(saved, other)) {
      var issued = relay.envelopes().issue(agentId, recipe, Map.of(), null);
      relay.cluster().leases().tryAcquire(RunPositionStore.leaseOf(issued));
      var position = RunPosition.start(issued.recipe(), null);
      positions.put(issued, position);

      assertThat(positions.find(issued)).contains(position);
    }
  }

  @Test
  void aRepairOfAReplacedVersionIsNotReported() {
    assertThat(store.revise(saved, saved.recipe(), RecipeHealth.UNPROVEN)).isPresent();
    var call = run();
    answer(1, Progress.DONE, link("write", "Write"));
    done(2, 3);
    show(page("/sent"));

    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
    assertThat(Wait.of(call).fields().has("mended")).isFalse();
    assertThat(stored().version()).isEqualTo(2);
  }

  @Test
  void aRemovedRecipeStopsItsRunBeforeTheNextStep() {
    var call = run();
    FromRelay.Call held = step(1);
    store.remove(1, saved.id());
    browser.succeed(held, new RecipeCommand.StepTaken(Progress.DONE, null, null, null, null, null));

    assertThat(Wait.of(call).error()).isEqualTo("envelope_not_found");
    assertThat(Wait.of(call).get("error/message")).contains("before step 3", "removed");
    assertThat(browser.commands(RecipeCommand.TakeStep.class)).hasSize(1);
    assertThat(agent.tryCall("run_recipe", "envelope_id", envelopeFor(agent)).error())
        .isEqualTo("envelope_not_found");
  }

  @Test
  void aRunWhoseRecipeIsRemovedDuringItsLastStepStillCompletes() {
    var call = run();
    done(1, 2);
    FromRelay.Call last = step(3);
    store.remove(1, saved.id());
    browser.succeed(last, new RecipeCommand.StepTaken(Progress.DONE, null, null, null, null, null));
    show(page("/sent"));

    assertThat(Wait.of(call).get("state")).isEqualTo("completed");
  }

  @Test
  void aRevocationMidwayLeavesTheOutcomeUnknown() {
    var call = run();
    FromRelay.Call held = step(1);

    relay.cli("agent", "revoke", "ada");
    relay.advanceOneSecond();

    assertThat(Wait.of(call).error()).isEqualTo("outcome_unknown");
    assertThat(browser.socket.first(FromRelay.Cancel.class).callId()).isEqualTo(held.callId());
  }

  @Test
  void anExtractionIsSentSoThatAnOlderExtensionRefusesItAndFailsIfInterrupted() {
    JournalBuilder work =
        JournalBuilder.at("/")
            .fill(field("subject", "Subject"), "Hello")
            .gesture(Journal.Gesture.EXTRACT, null, "", link("next", "Next"), null);
    saved = store.save(1, work.learn("list Hello"), RecipeHealth.UNPROVEN);
    envelope = envelopeFor(agent);

    var call = run();
    done(1);
    FromRelay.Call extraction = step(2);
    browser.succeed(
        extraction, new RecipeCommand.StepTaken(Progress.UNPROVEN, null, null, null, null, null));

    var steps = ((RecipeCommand.TakeStep) extraction.command()).steps();
    assertThat(steps.get(2).action()).isEqualTo(Journal.ActionType.DETAILED);
    assertThat(Wire.encode(steps.get(1))).doesNotContain("details", "second");
    assertThat(call.join().text()).contains("state: failed", "interrupted");
  }
}
