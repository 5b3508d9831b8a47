package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Json;
import dev.baton.e2e.simulation.CallResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests {@link History#violations}: each test breaks one invariant in a valid history. */
class HistorySpec {
  private final History history = new History();

  @BeforeEach
  void buildAValidHistory() {
    history.calls.add(click("e1", CallResult.LOST, "", 5));
    history.calls.add(click("e1", "outcome_unknown", "", 5));
    history.calls.add(click("e2", CallResult.OK, "e2 for ada", 31_000));
    history.applied.addAll(
        List.of(new History.Applied("ada", "e1"), new History.Applied("ada", "e2")));
    history.pressedDone.add("h1");
    history.reportedEndings.add(new History.ReportedEnding("ada", "h1", "done"));
    history.stored.put("h1", new History.Stored("ada", "done"));
    assertThat(violations()).isEmpty();
  }

  private static History.Call click(String ref, String outcome, String seen, long tookMs) {
    return new History.Call("ada", "browser_click", ref, outcome, seen, tookMs, 30_000);
  }

  private List<String> violations() {
    return history.violations(Duration.ofSeconds(2));
  }

  private void assertFinds(String violation) {
    assertThat(violations()).singleElement().asString().startsWith(violation);
  }

  @Test
  void findsAnInputAppliedTwice() {
    history.applied.add(new History.Applied("ada", "e1"));
    assertFinds("input applied twice");
  }

  @Test
  void findsASuccessThatDidNothing() {
    history.calls.add(click("e3", CallResult.OK, "e3 for ada", 5));
    assertFinds("success without an input");
  }

  @Test
  void findsAnAppliedInputThatWasReportedAsFailed() {
    history.calls.add(click("e3", "browser_offline", "", 5));
    history.applied.add(new History.Applied("ada", "e3"));
    assertFinds("input that its agent was told nothing of");
  }

  @Test
  void findsAReplyToTheWrongAgent() {
    history.calls.add(click("e2", CallResult.OK, "e2 for bob", 5));
    assertFinds("reply to the wrong call");
  }

  @Test
  void findsALateCall() {
    history.calls.add(click("e3", "timeout", "", 32_001));
    assertFinds("call past its deadline");
  }

  @Test
  void findsAHandoffThatTheRelayForgot() {
    history.calls.add(click("e3", "handoff_not_found", "", 5));
    assertFinds("relay at fault");
  }

  @Test
  void aCallMayBlameTheDatabaseOnlyDuringAnOutage() {
    var result = new CallResult(CallResult.NO_DATABASE, Json.of("The database cannot be reached."));
    history.databaseBackAt = 100;

    history.calls.add(click("e3", history.outcomeOf(result, 99), "", 5));
    assertThat(violations()).isEmpty();

    history.calls.add(click("e4", history.outcomeOf(result, 101), "", 5));
    assertFinds("relay at fault");
  }

  @Test
  void findsADoneThatNobodyPressed() {
    history.pressedDone.clear();
    assertFinds("Done invented");
  }

  @Test
  void findsALostDoneUnlessTheAgentCancelled() {
    history.pressedDone.add("h2");
    history.stored.put("h2", new History.Stored("ada", "cancelled"));
    assertFinds("Done lost");

    history.cancelRequested.add("h2");
    assertThat(violations()).isEmpty();
  }

  @Test
  void findsAnEndingThatChanged() {
    history.reportedEndings.add(new History.ReportedEnding("ada", "h1", "expired"));
    assertFinds("ending told is not the one stored");
  }

  @Test
  void findsADamagedDatabase() {
    history.databaseErrors.add("row 7 missing from index");
    assertFinds("database damaged");
  }
}
