package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.cache.CacheBuilder;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one page's calls in the order of their arrival, each once the one before it has its answer,
 * or has begun if it is a wait. It also refuses a call that can submit a form, if a fill failed
 * after the agent had sent it.
 */
final class PageQueue {
  private static final Set<String> FILLS =
      Set.of("browser_fill", "browser_fill_form", "browser_upload");
  private static final Set<String> SUBMITS = Set.of("browser_click", "browser_press_key");

  /** Longer than a call can be queued. */
  private static final Duration FAILURE_KEPT = Duration.ofMinutes(2);

  private static final int MAX_FAILURES = 100_000;
  private static final int MAX_ID_LENGTH = 100;

  /** A place is taken before the page's owner is checked, so each agent has queues of its own. */
  private record Key(AgentId agentId, String pageId) {}

  private record FailedFill(String callId, long atNanos) {}

  private final Map<Key, Entry> last = new ConcurrentHashMap<>();
  private final Map<Key, FailedFill> failedFills =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_FAILURES)
          .expireAfterWrite(FAILURE_KEPT)
          .<Key, FailedFill>build()
          .asMap();

  /** The caller must {@link Entry#finish} it. A call that names no page waits for nothing. */
  Entry enqueue(Tool tool, CallerContext sender, Map<String, ?> given) {
    String pageId =
        given.get("page_id") instanceof String id && id.length() <= MAX_ID_LENGTH ? id : "";
    var key = new Key(sender.agent().id(), pageId);
    return pageId.isEmpty()
        ? new Entry(tool, sender, key, null)
        : last.compute(key, (same, before) -> new Entry(tool, sender, key, before));
  }

  /** One call's place in its page's queue. */
  final class Entry {
    private final Tool tool;
    private final CallerContext sender;
    private final Key key;
    private final CompletableFuture<?> earlierPassed;
    private final CompletableFuture<?> turn;
    private final CompletableFuture<Void> passed = new CompletableFuture<>();

    private Entry(Tool tool, CallerContext sender, Key key, @Nullable Entry before) {
      this.tool = tool;
      this.sender = sender;
      this.key = key;
      this.earlierPassed = before == null ? completedFuture(null) : before.passed;
      // A repeat of a recipe's run must meet the runner's guard while the first still runs.
      this.turn =
          before != null && before.tool.effect() == Effect.RUN && tool.effect() == Effect.RUN
              ? before.turn
              : earlierPassed;
    }

    boolean mustWait() {
      return !turn.isDone();
    }

    /** Runs {@code work} when the call's turn has come, unless it is cancelled first. */
    CompletableFuture<Reply> runWhenReady(
        Arguments arguments, Supplier<CompletableFuture<Reply>> work) {
      return mustWait()
          ? CompletableFuture.anyOf(turn, sender.cancelled())
              .thenComposeAsync(either -> start(arguments, work))
          : start(arguments, work);
    }

    private CompletableFuture<Reply> start(
        Arguments arguments, Supplier<CompletableFuture<Reply>> work) {
      if (sender.cancelled().isDone()) {
        throw new FailureException(ErrorCode.TIMEOUT, "Not sent: the call was cancelled.");
      }
      FailedFill failed = failedFills.get(key);
      if (failed != null
          && sender.sent().isBeforeAnswerTo(failed.callId, failed.atNanos)
          && (SUBMITS.contains(tool.name()) || arguments.flag("submit"))) {
        throw new FailureException(
            ErrorCode.NOT_ACTIONABLE,
            "Not sent: a fill or upload just before it failed, so this could submit an incomplete form. See that call's error, then repeat this one.");
      }
      CompletableFuture<Reply> reply = work.get();
      if (tool.isWait()) {
        pass();
      }
      return reply;
    }

    /** Call it before the reply is sent, so that whatever the agent sends next comes after it. */
    void finish(Reply reply) {
      long now = System.nanoTime();
      boolean failedFill =
          reply.isError() && FILLS.contains(tool.name()) && !sender.cancelled().isDone();
      Runnable leaving =
          () -> {
            if (failedFill) {
              failedFills.merge(
                  key,
                  new FailedFill(sender.sent().callId(), now),
                  (earlier, later) ->
                      new FailedFill(later.callId, Math.max(earlier.atNanos, later.atNanos)));
            }
            pass();
          };
      // A long row of cancelled calls would otherwise leave in one nested stack.
      var unused =
          earlierPassed.isDone()
              ? earlierPassed.thenRun(leaving)
              : earlierPassed.thenRunAsync(leaving);
    }

    private void pass() {
      last.remove(key, this);
      passed.complete(null);
    }
  }
}
