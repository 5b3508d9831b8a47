package dev.baton.browsing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.baton.connection.Caller;
import dev.baton.connection.NoAnswerFailures;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageId;
import dev.baton.token.Secrets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client's automatic retry from sending an input twice. An identical input is refused while
 * the first runs. If the agent did not get the first one's outcome, the input is unconfirmed, and
 * repeats are refused until the agent reads the page. Inputs hold typed values, so only an HMAC is
 * kept, with a key that exists only in memory. The extension keeps its own record of unconfirmed
 * inputs, which survives a relay restart.
 */
public final class RepeatedInputs {
  private static final int MAX_UNCONFIRMED_PAGES = 100_000;

  /** How long a repeat waits to learn whether the previous reply was delivered. */
  private static final long DELIVERY_TIMEOUT_MS = 1_000;

  private record Input(PageId pageId, HashCode hash) {}

  private final HashFunction hmac = Hashing.hmacSha256(Secrets.bytes(32));
  private final Set<Input> running = new HashSet<>();
  private final Map<Input, CompletableFuture<Void>> replying = new HashMap<>();
  private final Map<PageId, Set<Input>> unconfirmed =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_UNCONFIRMED_PAGES)
          .<PageId, Set<Input>>build()
          .asMap();

  /**
   * Runs {@code send} unless the same {@code description} is running or unconfirmed on this page.
   */
  public <T> CompletableFuture<T> sendOnce(
      Caller caller, PageId pageId, String description, Supplier<CompletableFuture<T>> send) {
    var input = new Input(pageId, hmac.hashString(description, UTF_8));
    return awaitPreviousReply(input).thenCompose(replyFinished -> run(caller, input, send));
  }

  /**
   * Waits briefly for the delivery status of the previous reply to this input, because a repeat can
   * arrive just before the relay learns whether that reply was delivered.
   */
  private synchronized CompletableFuture<?> awaitPreviousReply(Input input) {
    CompletableFuture<Void> replyFinished = replying.get(input);
    return replyFinished == null
        ? completedFuture(null)
        : replyFinished.copy().completeOnTimeout(null, DELIVERY_TIMEOUT_MS, TimeUnit.MILLISECONDS);
  }

  private <T> CompletableFuture<T> run(
      Caller caller, Input input, Supplier<CompletableFuture<T>> send) {
    begin(input);
    CompletableFuture<T> result;
    try {
      result = send.get();
    } catch (RuntimeException e) {
      result = failedFuture(e);
    }
    return result.whenComplete((value, error) -> end(input, caller, error));
  }

  /**
   * Runs {@code read}, and clears the page's unconfirmed inputs if it returns the page or reports
   * an open dialog, unless the caller has cancelled.
   */
  public <T> CompletableFuture<T> readPage(
      Caller caller, PageId pageId, Supplier<CompletableFuture<T>> read) {
    return read.get()
        .whenComplete(
            (result, error) -> {
              if ((error == null || FailureException.is(error, ErrorCode.DIALOG_OPEN))
                  && !caller.cancelled().isDone()) {
                unconfirmed.remove(pageId);
              }
            });
  }

  private synchronized void begin(Input input) {
    if (unconfirmed.getOrDefault(input.pageId, Set.of()).contains(input)) {
      throw NoAnswerFailures.outcomeUnknown(
          "Not sent again: the answer to an identical call was lost.");
    }
    if (replying.containsKey(input) || !running.add(input)) {
      throw NoAnswerFailures.outcomeUnknown("Not sent again: an identical call is still running.");
    }
  }

  private synchronized void end(Input input, Caller caller, @Nullable Throwable error) {
    running.remove(input);
    if (NoAnswerFailures.isMoved(error)) {
      return;
    }
    if (NoAnswerFailures.isOutcomeUnknown(error)) {
      markUnconfirmed(input);
    }
    replying.put(input, new CompletableFuture<>());
    var unused =
        CompletableFuture.anyOf(caller.cancelled(), caller.delivered())
            .thenRun(() -> finishReply(input, caller));
  }

  private void finishReply(Input input, Caller caller) {
    CompletableFuture<Void> replyFinished;
    synchronized (this) {
      if (caller.cancelled().isDone()) {
        markUnconfirmed(input);
      }
      replyFinished = requireNonNull(replying.remove(input));
    }
    replyFinished.complete(null);
  }

  private synchronized void markUnconfirmed(Input input) {
    unconfirmed.computeIfAbsent(input.pageId, page -> new HashSet<>()).add(input);
  }
}
