package dev.baton.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Act;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Wire;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A step of {@code browser_act} whose handler has made its command and waits for the result. */
final class PendingStep implements ToolCall.Sender {
  final String action;
  private final long startedAt;
  private final CompletableFuture<JsonNode> result = new CompletableFuture<>();
  private final CompletableFuture<Reply> reply;
  private Act.@Nullable ActStep toSend;

  /** Runs the step's handler, and throws if it refuses the step. */
  PendingStep(ToolCall call, ActSteps.Step step) {
    action = step.action();
    startedAt = call.startedAt();
    reply = step.tool().handler().run(call.step(step.arguments(), this));
    if (reply.isCompletedExceptionally()) {
      reply.join();
    }
  }

  @Override
  public <R> CompletableFuture<R> send(Caller caller, AuthorizedPage page, PageCommand<R> command) {
    toSend = new Act.ActStep(command, caller.deadline() - startedAt);
    return result.thenApply(
        json -> {
          try {
            return Wire.decodeResult(command, json);
          } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  Act.ActStep toSend() {
    return requireNonNull(toSend);
  }

  /** The reply of the step's own tool. A step's files have arrived before its result. */
  Reply replyTo(JsonNode json) {
    result.complete(json);
    return reply.exceptionally(error -> Reply.of(FailureException.failureOf(error))).join();
  }

  /** Lets the handler free what it holds for the step, such as the path of a file. */
  void release() {
    result.cancel(false);
  }
}
