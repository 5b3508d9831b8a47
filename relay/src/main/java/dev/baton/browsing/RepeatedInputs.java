package dev.baton.browsing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.baton.access.FailureException;
import dev.baton.access.Secrets;
import dev.baton.connection.Caller;
import dev.baton.connection.Unanswered;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageId;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client's automatic retry from sending an input twice. An input is remembered while it
 * runs, and after that only if its agent cannot know what came of it, until the agent looks at the
 * page. Inputs hold typed values, so only a hash is kept, under a key that dies with the process.
 */
public final class RepeatedInputs {
  private static final int MAX_IN_DOUBT = 100_000;

  private record Input(PageId pageId, HashCode hash) {}

  private final HashFunction keyed = Hashing.hmacSha256(Secrets.bytes(32));
  private final Set<Input> running = new HashSet<>();
  private final Map<PageId, Set<Input>> inDoubt =
      CacheBuilder.newBuilder().maximumSize(MAX_IN_DOUBT).<PageId, Set<Input>>build().asMap();

  /** Runs {@code send} unless the same {@code description} is running or in doubt on this page. */
  public <T> CompletableFuture<T> once(
      Caller caller, PageId pageId, String description, Supplier<CompletableFuture<T>> send) {
    var input = new Input(pageId, keyed.hashString(description, UTF_8));
    begin(input);
    CompletableFuture<T> result;
    try {
      result = send.get();
    } catch (RuntimeException e) {
      result = failedFuture(e);
    }
    // This runs before the reply is written, so an agent that has the reply can repeat at once.
    return result.whenComplete((value, error) -> end(input, caller, error));
  }

  /** Lifts the doubt from a page once {@code look} has succeeded, unless that reply is lost too. */
  public <T> CompletableFuture<T> looking(
      Caller caller, PageId pageId, Supplier<CompletableFuture<T>> look) {
    return look.get()
        .thenApply(
            seen -> {
              if (!caller.cancelled().isDone()) {
                inDoubt.remove(pageId);
              }
              return seen;
            });
  }

  private synchronized void begin(Input input) {
    if (inDoubt.getOrDefault(input.pageId, Set.of()).contains(input)) {
      throw Unanswered.outcomeUnknown("Not sent again: the answer to an identical call was lost.");
    }
    if (!running.add(input)) {
      throw Unanswered.outcomeUnknown("Not sent again: an identical call is still running.");
    }
  }

  private synchronized void end(Input input, Caller caller, @Nullable Throwable error) {
    running.remove(input);
    if (error != null
        && Throwables.getRootCause(error) instanceof FailureException known
        && known.failure().code() == ErrorCode.OUTCOME_UNKNOWN) {
      doubt(input);
    }
    var unused = caller.cancelled().thenRun(() -> doubt(input));
  }

  private synchronized void doubt(Input input) {
    inDoubt.computeIfAbsent(input.pageId, page -> new HashSet<>()).add(input);
  }
}
