package dev.baton.recipe.outcomes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.access.Role;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.protocol.Journal;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeStore;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Handles agents' outcome reports. What the relay observed overrides what the agent reports. */
public record OutcomeReports(
    EnvelopeStore envelopes,
    HealthUpdater healthUpdater,
    BrowserStore browsers,
    CommandSender commandSender,
    Clock clock) {
  private static final Duration READ_JOURNALS_TIMEOUT = Duration.ofSeconds(3);

  public CompletableFuture<ReportResult> report(Agent agent, Envelope envelope, boolean success) {
    if (!envelopes.markReported(envelope.id())) {
      return completedFuture(ReportResult.REPEATED);
    }
    Optional<Verdict> ofRun = healthUpdater.findRunVerdict(envelope);
    if (ofRun.equals(Optional.of(Verdict.WORKED))) {
      return completedFuture(new ReportResult(true, Verdict.WORKED, false));
    }
    return journals(agent, envelope)
        .thenApply(journals -> applyReport(envelope, success, ofRun, journals));
  }

  private ReportResult applyReport(
      Envelope envelope, boolean success, Optional<Verdict> ofRun, List<Journal> journals) {
    Verdict seen =
        ofRun.orElseGet(
            () ->
                journals.stream()
                    .map(
                        journal ->
                            ManualRunAnalysis.of(envelope.recipe(), journal.entries()).verdict())
                    .min(Comparator.naturalOrder())
                    .orElse(Verdict.UNSEEN));
    if (seen == Verdict.WORKED && success) {
      var values = new HashMap<>(envelopes.memoryOf(envelope.id()).values());
      journals.forEach(
          journal ->
              values.putAll(ManualRunAnalysis.of(envelope.recipe(), journal.entries()).values()));
      healthUpdater.keepWording(envelope, values);
    }
    boolean failed = seen == Verdict.BROKE || seen == Verdict.DOUBTFUL;
    if (failed && journals.stream().anyMatch(journal -> tryRepair(envelope, journal))) {
      return new ReportResult(true, seen, true);
    }
    if (seen == Verdict.DOUBTFUL && !success) {
      healthUpdater.applyVerdict(envelope, Verdict.BROKE);
    } else if (seen == Verdict.DOUBTFUL || (seen == Verdict.UNSEEN && !success)) {
      healthUpdater.markStale(envelope);
    } else if (ofRun.isEmpty()) {
      healthUpdater.applyVerdict(envelope, seen);
    }
    if (failed || (seen == Verdict.UNSEEN && !success)) {
      healthUpdater.crawl(envelope);
    }
    return new ReportResult(true, seen, false);
  }

  private boolean tryRepair(Envelope envelope, Journal journal) {
    var values = new HashMap<>(envelopes.memoryOf(envelope.id()).values());
    values.putAll(ManualRunAnalysis.of(envelope.recipe(), journal.entries()).values());
    return journal.whole()
        && RecipeRepair.repair(envelope.recipe(), journal.entries(), values)
            .map(repaired -> healthUpdater.repair(envelope, repaired))
            .orElse(false);
  }

  /** Reads the journals of the workspace's browsers, except offline or paused ones. */
  private CompletableFuture<List<Journal>> journals(Agent agent, Envelope envelope) {
    CompletableFuture<List<Journal>> all = completedFuture(List.of());
    if (!agent.hasRole(Role.EDIT, envelope.workspaceId())) {
      return all;
    }
    // The report is already marked as received, so it is processed even if the agent disconnects.
    var caller =
        Caller.uncancellable(agent.id(), clock.millis() + READ_JOURNALS_TIMEOUT.toMillis());
    for (Browser browser : browsers.listIn(envelope.workspaceId())) {
      if (commandSender.isOnline(browser.id())) {
        all =
            all.thenCombine(
                commandSender
                    .call(
                        browser.id(),
                        caller,
                        new RecipeCommand.ReadJournals(envelope.createdAt(), true))
                    .thenApply(RecipeCommand.Journals::journals)
                    .exceptionally(error -> List.of()),
                (before, more) -> Stream.concat(before.stream(), more.stream()).toList());
      }
    }
    return all;
  }
}
