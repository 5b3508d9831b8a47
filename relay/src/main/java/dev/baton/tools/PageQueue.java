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
 * Runs each page's calls in arrival order. A call starts when the previous one has finished, or, if
 * that one is a wait, has started. A call that can submit a form is refused if an earlier fill
 * failed and the agent sent the call before it could know that.
 */
final class PageQueue {
  private static final Set<String> FILL_TOOLS =
      Set.of("browser_fill", "browser_fill_form", "browser_type", "browser_upload", "browser_act");
  private static final Set<String> SUBMIT_TOOLS =
      Set.of("browser_click", "browser_press_key", "browser_type", "browser_act");

  /** Longer than a call can be queued. */
  private static final Duration FAILURE_TTL = Duration.ofMinutes(2);

  private static final int MAX_FAILURES = 100_000;
  private static final int MAX_ID_LENGTH = 100;

  /** A call is queued before page ownership is checked, so each agent has separate queues. */
  private record Key(AgentId agentId, String pageId) {}

  private record FailedFill(String callId, long atNanos) {}

  private final Map<Key, Entry> lastEntries = new ConcurrentHashMap<>();
  private final Map<Key, FailedFill> failedFills =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_FAILURES)
          .expireAfterWrite(FAILURE_TTL)
          .<Key, FailedFill>build()
          .asMap();

  /** Queues a call; the caller must {@link Entry#finish} it. A call without a page never waits. */
  Entry enqueue(Tool tool, CallerContext context, Map<String, ?> given) {
    String pageId =
        given.get("page_id") instanceof String id && id.length() <= MAX_ID_LENGTH ? id : "";
    var key = new Key(context.agent().id(), pageId);
    return pageId.isEmpty()
        ? new Entry(tool, context, key, null)
        : lastEntries.compute(key, (same, previous) -> new Entry(tool, context, key, previous));
  }

  boolean hasCallOn(AgentId agentId, Map<String, ?> given) {
    return given.get("page_id") instanceof String id
        && lastEntries.containsKey(new Key(agentId, id));
  }

  /** One call's entry in its page's queue. */
  final class Entry {
    private final Tool tool;
    private final CallerContext context;
    private final Key key;
    private final CompletableFuture<?> previousReleased;
    private final CompletableFuture<?> ready;
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    private Entry(Tool tool, CallerContext context, Key key, @Nullable Entry previous) {
      this.tool = tool;
      this.context = context;
      this.key = key;
      this.previousReleased = previous == null ? completedFuture(null) : previous.released;
      // A second run_recipe does not wait for the first, so that the recipe runner can detect it as
      // a repeat.
      this.ready =
          previous != null && previous.tool.effect() == Effect.RUN && tool.effect() == Effect.RUN
              ? previous.ready
              : previousReleased;
    }

    boolean mustWait() {
      return !ready.isDone();
    }

    /** Runs {@code work} once the earlier calls allow it, unless the call is cancelled first. */
    CompletableFuture<Reply> runWhenReady(
        Arguments arguments, Supplier<CompletableFuture<Reply>> work) {
      return mustWait()
          ? CompletableFuture.anyOf(ready, context.cancelled())
              .thenComposeAsync(either -> start(arguments, work))
          : start(arguments, work);
    }

    private CompletableFuture<Reply> start(
        Arguments arguments, Supplier<CompletableFuture<Reply>> work) {
      if (context.cancelled().isDone()) {
        throw new FailureException(ErrorCode.TIMEOUT, "Not sent: the call was cancelled.");
      }
      FailedFill failed = failedFills.get(key);
      if (failed != null
          && context.sent().isBeforeAnswerTo(failed.callId, failed.atNanos)
          && (SUBMIT_TOOLS.contains(tool.name()) || arguments.flag("submit"))) {
        throw new FailureException(
            ErrorCode.NOT_ACTIONABLE,
            "Not sent: a fill or upload just before it failed, so this could submit an incomplete form. See that call's error, then repeat this one.");
      }
      CompletableFuture<Reply> reply = work.get();
      if (tool.isWait()) {
        release();
      }
      return reply;
    }

    /**
     * Must be called before the reply is sent, so that the agent's next call is ordered after it.
     */
    void finish(Reply reply) {
      long now = System.nanoTime();
      boolean failedFill =
          reply.isError() && FILL_TOOLS.contains(tool.name()) && !context.cancelled().isDone();
      Runnable cleanUp =
          () -> {
            if (failedFill) {
              failedFills.merge(
                  key,
                  new FailedFill(context.sent().callId(), now),
                  (earlier, later) ->
                      new FailedFill(later.callId, Math.max(earlier.atNanos, later.atNanos)));
            }
            release();
          };
      // Asynchronous, since a long chain of cancelled calls would otherwise overflow the stack.
      var unused =
          previousReleased.isDone()
              ? previousReleased.thenRun(cleanUp)
              : previousReleased.thenRunAsync(cleanUp);
    }

    private void release() {
      lastEntries.remove(key, this);
      released.complete(null);
    }
  }
}
