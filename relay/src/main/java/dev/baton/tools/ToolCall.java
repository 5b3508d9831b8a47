package dev.baton.tools;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.baton.access.Agent;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.connection.Caller;
import dev.baton.handoff.Handoff;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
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
    @Nullable Envelope envelopeOrNull,
    Sender sender) {
  /** Takes a command to a page's browser. */
  interface Sender {
    <R> CompletableFuture<R> send(Caller caller, AuthorizedPage page, PageCommand<R> command);
  }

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

  /** The call for one of this call's steps. */
  ToolCall step(Arguments stepArguments, Sender stepSender) {
    return new ToolCall(
        agent, stepArguments, caller, startedAt, workspaceId, page(), null, null, stepSender);
  }

  Caller callerWithTimeout(Duration timeout) {
    return caller.withDeadline(startedAt + timeout.toMillis());
  }

  /**
   * Sends a page tool's command. A handler does so exactly once, before it returns, so that {@code
   * browser_act} can collect the commands of its steps.
   */
  <R> CompletableFuture<R> send(PageCommand<R> command, Duration timeout) {
    return sender.send(callerWithTimeout(timeout), page(), command);
  }

  /** The argument {@code timeout_s}, capped at {@link #MAX_TIMEOUT}. */
  Duration timeout(Duration fallback) {
    return Comparators.min(arguments.seconds("timeout_s").orElse(fallback), MAX_TIMEOUT);
  }
}
