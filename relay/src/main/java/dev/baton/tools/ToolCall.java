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

/** A call that has passed the guards, with what its tool's scope names. */
record ToolCall(
    Agent agent,
    Arguments arguments,
    Caller caller,
    long startedAt,
    long workspaceId,
    @Nullable AuthorizedPage pageOrNull,
    @Nullable Handoff handoffOrNull,
    @Nullable Envelope envelopeOrNull) {
  /** The deadline of a call. Many clients give up at 60 s. */
  static final Duration MAX_TIMEOUT = Duration.ofSeconds(50);

  /** The deadline of a call that neither waits nor moves a file. */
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

  Caller callerWithTimeout(Duration time) {
    return caller.until(startedAt + time.toMillis());
  }

  /** The argument {@code timeout_s}. One that is too long is shortened rather than refused. */
  Duration timeout(Duration fallback) {
    return Comparators.min(arguments.seconds("timeout_s").orElse(fallback), MAX_TIMEOUT);
  }
}
