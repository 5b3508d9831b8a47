package dev.baton.recipe.running;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.failure.FailureException;
import dev.baton.protocol.PageId;
import dev.baton.recipe.outcomes.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recipe for each row of an {@code inputs_list}, in one tab. A row that fails because of its
 * values does not stop the list. Any other failure does, and the next call takes it up again.
 */
final class ListRun {
  /** The browser keeps this many downloads for a tab. */
  private static final int MAX_DOWNLOADS = 20;

  private final RunContext.Dependencies dependencies;
  private final Runner.Request request;
  private final List<RunInputs> rows;
  private final Map<Integer, RunResult> results;
  private boolean hasRun;

  ListRun(RunContext.Dependencies dependencies, Runner.Request request, List<RunInputs> rows) {
    this.dependencies = dependencies;
    this.request = request;
    this.rows = rows;
    results =
        dependencies.rowResults().computeIfAbsent(request.envelope().id(), id -> new HashMap<>());
  }

  /** Checks every row before any runs. The call's {@code inputs} apply to all of them. */
  static List<RunInputs> inputsOf(Runner.Request request) {
    var recipe = request.envelope().recipe();
    var downloads =
        recipe.steps().stream().filter(s -> s.expects() != null && s.expects().download());
    if (downloads.count() * request.rows().size() > MAX_DOWNLOADS) {
      throw FailureException.invalid(
          "A tab keeps " + MAX_DOWNLOADS + " downloads, so give fewer rows at a time.");
    }
    var rows = new ArrayList<RunInputs>();
    for (Map<String, String> row : request.rows()) {
      try {
        rows.add(RunInputs.of(recipe, request.inputs(), row, request.findFile()));
      } catch (FailureException e) {
        throw FailureException.invalid(
            "Row " + (rows.size() + 1) + ": " + e.getMessage() + " No row was run.");
      }
    }
    return rows;
  }

  CompletableFuture<RunResult> resume(RunPosition position) {
    ListProgress list = requireNonNull(position.list());
    if (list.row() == rows.size()) {
      return completedFuture(report(position, null));
    }
    var context = new RunContext(dependencies, request, rows.get(list.row()), position);
    if (position.state() == RunPosition.State.UNDER_WAY) {
      hasRun = true;
      return new Run(context).resume().thenCompose(result -> afterRow(context, result));
    }
    // A row that may have changed something is never run again.
    boolean completed = position.state() == RunPosition.State.COMPLETED;
    return startRow(context, completed || position.committed() ? list.afterRow(completed) : list);
  }

  private CompletableFuture<RunResult> afterRow(RunContext context, RunResult result) {
    ListProgress list = requireNonNull(context.position().list());
    results.put(list.row(), result);
    boolean goesOn =
        result instanceof RunResult.Completed
            || (result instanceof RunResult.Failed failed
                && (failed.verdict() == Verdict.REFUSED || failed.verdict() == Verdict.DOUBTFUL));
    return goesOn
        ? startRow(context, list.afterRow(result instanceof RunResult.Completed))
        : completedFuture(report(context.position(), result));
  }

  private CompletableFuture<RunResult> startRow(RunContext last, ListProgress list) {
    if (list.row() == rows.size()) {
      last.store(last.position().withList(list));
      return resume(last.position());
    }
    PageId pageId = last.position().pageId();
    boolean isOpen = pageId != null && RunContext.isOpen(dependencies, request, pageId);
    RunPosition next =
        RunPosition.start(last.position().recipe(), isOpen ? pageId : null).withList(list);
    return last.closeOpenedTabs()
        .thenCompose(
            closed -> {
              last.store(next);
              return resume(next);
            });
  }

  /** {@code current} is the result of the row at which the list stands, if it is not finished. */
  private RunResult report(RunPosition position, @Nullable RunResult current) {
    ListProgress list = requireNonNull(position.list());
    return new RunResult.Rows(
        position.pageId(),
        IntStream.range(0, list.row())
            .mapToObj(row -> new RunResult.Row(list.hasCompleted(row), results.get(row)))
            .toList(),
        rows.size(),
        position.recipe().writes(),
        !hasRun,
        current);
  }
}
