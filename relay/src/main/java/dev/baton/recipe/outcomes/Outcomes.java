package dev.baton.recipe.outcomes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import dev.baton.access.Browser;
import dev.baton.access.Browsers;
import dev.baton.access.Role;
import dev.baton.connection.Caller;
import dev.baton.connection.Switchboard;
import dev.baton.protocol.Journal;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.Envelopes;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Takes agents' reports. What the relay saw counts for more than what an agent says. */
public record Outcomes(
    Envelopes envelopes,
    Standings standings,
    Browsers browsers,
    Switchboard switchboard,
    Clock clock) {
  private static final Duration READING = Duration.ofSeconds(3);

  public CompletableFuture<Receipt> report(Agent agent, Envelope envelope, boolean success) {
    if (!envelopes.markReported(envelope.id())) {
      return completedFuture(Receipt.REPEATED);
    }
    Optional<Verdict> ofRun = standings.ofRun(envelope);
    if (ofRun.equals(Optional.of(Verdict.WORKED))) {
      return completedFuture(new Receipt(true, Verdict.WORKED, false));
    }
    return journals(agent, envelope)
        .thenApply(journals -> weigh(envelope, success, ofRun, journals));
  }

  private Receipt weigh(
      Envelope envelope, boolean success, Optional<Verdict> ofRun, List<Journal> journals) {
    Verdict seen =
        ofRun.orElseGet(
            () ->
                journals.stream()
                    .map(journal -> Following.of(envelope.recipe(), journal.entries()).verdict())
                    .min(Comparator.naturalOrder())
                    .orElse(Verdict.UNSEEN));
    boolean failed = seen == Verdict.BROKE || seen == Verdict.DOUBTFUL;
    if (failed && journals.stream().anyMatch(journal -> recover(envelope, journal))) {
      return new Receipt(true, seen, true);
    }
    if (seen == Verdict.DOUBTFUL && !success) {
      standings.count(envelope, Verdict.BROKE);
    } else if (seen == Verdict.DOUBTFUL || (seen == Verdict.UNSEEN && !success)) {
      standings.doubt(envelope);
    } else if (ofRun.isEmpty()) {
      standings.count(envelope, seen);
    }
    if (failed || (seen == Verdict.UNSEEN && !success)) {
      standings.crawl(envelope);
    }
    return new Receipt(true, seen, false);
  }

  private boolean recover(Envelope envelope, Journal journal) {
    var values = new HashMap<>(envelopes.valuesOf(envelope.id()));
    values.putAll(Following.of(envelope.recipe(), journal.entries()).values());
    return journal.whole()
        && Recovery.from(envelope.recipe(), journal.entries(), values)
            .map(mended -> standings.mend(envelope, mended))
            .orElse(false);
  }

  /** A browser that is offline or paused has seen nothing. */
  private CompletableFuture<List<Journal>> journals(Agent agent, Envelope envelope) {
    CompletableFuture<List<Journal>> all = completedFuture(List.of());
    if (!agent.may(Role.EDIT, envelope.workspaceId())) {
      return all;
    }
    // The report is taken, so it is weighed even if the agent has hung up.
    var caller = Caller.steadfast(agent.id(), clock.millis() + READING.toMillis());
    for (Browser browser : browsers.in(envelope.workspaceId())) {
      if (switchboard.isOnline(browser.id())) {
        all =
            all.thenCombine(
                switchboard
                    .call(
                        browser.id(), caller, new RecipeCommand.ReadJournals(envelope.createdAt()))
                    .thenApply(RecipeCommand.Journals::journals)
                    .exceptionally(error -> List.of()),
                (before, more) -> Stream.concat(before.stream(), more.stream()).toList());
      }
    }
    return all;
  }
}
