package dev.baton.e2e.specs.faults;

import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Records the calls, inputs and handoffs of a run with faults, and checks the invariants that must
 * hold for them.
 */
final class History {
  /**
   * A tool call.
   *
   * @param marker a value unique to the call: a click's ref, or the text that it searches for
   * @param outline the outline in its reply
   * @param deadlineMs the time within which the relay must respond
   */
  record Call(
      String agent,
      String tool,
      String marker,
      String outcome,
      String outline,
      long tookMs,
      long deadlineMs) {}

  /** An input that reached a page. */
  record Applied(String agent, String marker) {}

  /** A handoff's final state, as it was reported to an agent. */
  record ReportedEnding(String agent, String handoffId, String state) {}

  /** A handoff in the database, after the run. */
  record Stored(String agent, String state) {}

  final List<Call> calls = new ArrayList<>();
  final List<Applied> applied = new ArrayList<>();
  final List<ReportedEnding> reportedEndings = new ArrayList<>();
  final Set<String> pressedDone = new HashSet<>();

  /** Handoffs that their agent tried to cancel. The relay may not have heard of a Done by then. */
  final Set<String> cancelRequested = new HashSet<>();

  final Map<String, Stored> stored = new HashMap<>();
  final List<String> databaseErrors = new ArrayList<>();

  /**
   * When the relay was last ready. A starting relay already holds its port and calls queue, so
   * their time is counted from here.
   */
  long relayReadyAt = Long.MIN_VALUE;

  /** When the latest outage of the database ended, or the largest value while it lasts. */
  long databaseBackAt = Long.MIN_VALUE;

  /** A call may blame the database only if it began before the end of an outage. */
  String outcomeOf(CallResult result, long startedAt) {
    var blamesWrongly =
        result.outcome().equals(CallResult.NO_DATABASE) && startedAt > databaseBackAt;
    return blamesWrongly ? "internal_error" : result.outcome();
  }

  /** Reads the handoffs, and has SQLite check its file. */
  void readDatabase(String jdbcUrl) {
    try (var database = new RelayDatabase(jdbcUrl)) {
      for (var row :
          database.texts("SELECT id || ' ' || agent_id || ' ' || lower(state) FROM handoff")) {
        var handoff = row.split(" ", -1);
        stored.put(handoff[0], new Stored(handoff[1], handoff[2]));
      }
      if (!database.isSqlite()) {
        return;
      }
      databaseErrors.addAll(
          database.texts("SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'"));
      databaseErrors.addAll(database.texts("PRAGMA foreign_key_check"));
    }
  }

  /**
   * Every violated invariant. A call may be {@code slack} late, to allow for the response's transit
   * and a busy machine.
   */
  List<String> violations(Duration slack) {
    var found = new ArrayList<String>();
    checkInputs(found);
    checkReplies(found, slack);
    checkHandoffs(found);
    databaseErrors.forEach(what -> found.add("database damaged: " + what));
    return found;
  }

  private void checkInputs(List<String> found) {
    var once = new HashSet<Applied>();
    applied.stream()
        .filter(input -> !once.add(input))
        .forEach(input -> found.add("input applied twice: " + input + " by " + callsFor(input)));
    var sent = new HashSet<Applied>();
    for (var call : calls) {
      var input = new Applied(call.agent, call.marker);
      if (call.tool.equals("browser_click")) {
        if (call.outcome.equals(CallResult.OK) && !once.contains(input)) {
          found.add("success without an input: " + call);
        }
        if (Set.of(CallResult.OK, CallResult.LOST, "outcome_unknown").contains(call.outcome)) {
          sent.add(input);
        }
      }
    }
    once.stream()
        .filter(input -> !sent.contains(input))
        .forEach(input -> found.add("input that its agent was told nothing of: " + input));
  }

  private List<Call> callsFor(Applied input) {
    return calls.stream()
        .filter(call -> input.equals(new Applied(call.agent, call.marker)))
        .toList();
  }

  private void checkReplies(List<String> found, Duration slack) {
    for (var call : calls) {
      if (call.outcome.equals(CallResult.OK)
          && !call.marker.isEmpty()
          && !call.outline.contains(call.marker + " for " + call.agent)) {
        found.add("reply to the wrong call: " + call);
      }
      if (call.tookMs > call.deadlineMs + slack.toMillis()) {
        found.add("call past its deadline: " + call);
      }
      if (Set.of("internal_error", "refused", "handoff_not_found", "page_not_found")
          .contains(call.outcome)) {
        found.add("relay at fault: " + call);
      }
    }
  }

  private void checkHandoffs(List<String> found) {
    for (var ending : reportedEndings) {
      if (!new Stored(ending.agent, ending.state).equals(stored.get(ending.handoffId))) {
        found.add("ending told is not the one stored: " + ending);
      }
    }
    stored.forEach(
        (id, handoff) -> {
          if (handoff.state.equals("done") && !pressedDone.contains(id)) {
            found.add("Done invented: " + id);
          }
        });
    for (var id : pressedDone) {
      var state = stored.containsKey(id) ? stored.get(id).state : "gone";
      if (!state.equals("done") && !(state.equals("cancelled") && cancelRequested.contains(id))) {
        found.add("Done lost: " + id + " is " + state);
      }
    }
  }

  String summary() {
    return "%,d handoffs (%,d done), %,d inputs applied, %,d calls: %s; the latest was %d ms past its deadline"
        .formatted(
            stored.size(),
            stored.values().stream().filter(handoff -> handoff.state.equals("done")).count(),
            applied.size(),
            calls.size(),
            calls.stream()
                .collect(Collectors.groupingBy(Call::outcome, TreeMap::new, Collectors.counting())),
            calls.stream().mapToLong(call -> call.tookMs - call.deadlineMs).max().orElse(0));
  }
}
