package dev.baton.tools;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.baton.access.Agent;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.connection.Caller;
import dev.baton.handoff.Handoff;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A call that has passed the dispatcher's checks, with the page, handoff or envelope that it refers
 * to.
 */
record ToolCall(
    Agent agent,
    Arguments arguments,
    Caller caller,
    long startedAt,
    long workspaceId,
    @Nullable AuthorizedPage pageOrNull,
    @Nullable Handoff handoffOrNull,
    @Nullable Envelope envelopeOrNull) {
  /** The timeout of any call. Many clients give up at 60 s. */
  static final Duration MAX_TIMEOUT = Duration.ofSeconds(50);

  /** The timeout of a call that neither waits nor transfers a file. */
  static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  AuthorizedPage page() {
    return requireNonNull(pageOrNull);
  }

  PageId pageId() {
    return page().id();
  }

  Handoff handoff() {
    return requireNonNull(handoffOrNull);
  }

  Envelope envelope() {
    return requireNonNull(envelopeOrNull);
  }

  Caller callerWithTimeout(Duration timeout) {
    return caller.withDeadline(startedAt + timeout.toMillis());
  }

  /** The argument {@code timeout_s}, capped at {@link #MAX_TIMEOUT}. */
  Duration timeout(Duration fallback) {
    return Comparators.min(arguments.seconds("timeout_s").orElse(fallback), MAX_TIMEOUT);
  }
}
