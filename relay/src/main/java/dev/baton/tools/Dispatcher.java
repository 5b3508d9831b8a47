package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.audit.Audit;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.browsing.RepeatedInputs;
import dev.baton.cluster.PeerException;
import dev.baton.connection.Caller;
import dev.baton.connection.NoAnswerFailures;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.asking.Offers;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a tool call on this relay. It checks arguments, role, ownership and identity, sets the
 * deadline, refuses a repeated input, keeps each page's calls in order, stops a call whose
 * permission is revoked, turns every failure into a reply, and records the call in the audit trail.
 */
public final class Dispatcher {
  private record RunningCall(Tool tool, ToolCall call, CompletableFuture<Reply> reply) {
    boolean isAffectedBy(AccessChanges.Change change) {
      BrowserId browserId = change.browserId();
      return call.workspaceId() == change.workspaceId()
          && (browserId == null
              || (call.pageOrNull() != null
                  && browserId.equals(call.page().identity().browserId())));
    }
  }

  private final AccessStores access;
  private final PageService pageService;
  private final Handoffs handoffs;
  private final EnvelopeStore envelopes;
  private final Offers offers;
  private final CallAudit audit;
  private final Clock clock;
  private final RepeatedInputs repeats = new RepeatedInputs();
  private final PageQueue queue = new PageQueue();
  private final AtomicLong callNumbers = new AtomicLong();
  private final Map<Long, RunningCall> runningCalls = new ConcurrentHashMap<>();

  public Dispatcher(
      AccessStores access,
      PageService pageService,
      Handoffs handoffs,
      EnvelopeStore envelopes,
      Offers offers,
      Audit audit,
      Clock clock) {
    this.access = access;
    this.pageService = pageService;
    this.handoffs = handoffs;
    this.envelopes = envelopes;
    this.offers = offers;
    this.audit = new CallAudit(audit, access.identities(), handoffs.store());
    this.clock = clock;
    access.changes().listen(this::recheck);
  }

  /**
   * Runs a tool. A failure becomes an error reply. The future fails only with {@link
   * PeerException#notRun}, for an input whose browser has moved to another relay.
   */
  CompletableFuture<Reply> call(Tool tool, CallerContext context, Map<String, ?> given) {
    Agent agent = context.agent();
    long number = callNumbers.incrementAndGet();
    long now = clock.millis();
    var authorized = new AtomicReference<ToolCall>();
    var reply = new CompletableFuture<Reply>();
    PageQueue.Entry entry = queue.enqueue(tool, context, given);
    var unused =
        completedFuture(given)
            .thenCompose(
                raw -> {
                  var caller =
                      new Caller(
                          agent.id(),
                          now + ToolCall.MAX_TIMEOUT.toMillis(),
                          context.cancelled(),
                          context.delivered());
                  ToolCall call =
                      authorize(tool, agent, Arguments.read(tool.parameters(), raw), caller, now);
                  authorized.set(call);
                  runningCalls.put(number, new RunningCall(tool, call, reply));
                  return run(tool, call, entry);
                })
            .whenComplete(
                (result, error) -> {
                  runningCalls.remove(number);
                  if (NoAnswerFailures.isMoved(error)) {
                    entry.finish(new Reply());
                    reply.completeExceptionally(PeerException.notRun());
                    return;
                  }
                  Reply answer =
                      error == null ? result : Reply.of(FailureException.failureOf(error));
                  entry.finish(answer);
                  Optional.ofNullable(authorized.get())
                      .flatMap(call -> call.arguments().describeIgnored())
                      .ifPresent(choice -> answer.withFirst("used", choice));
                  reply.complete(answer);
                });
    if (context.queued() != null) {
      context.queued().complete(null);
    }
    return reply.thenApply(
        answer -> {
          audit.record(tool, agent, given, authorized.get(), answer, clock.millis() - now);
          return answer;
        });
  }

  /** Whether an earlier call on the same page is still running here. */
  boolean isBehindAnother(Agent agent, Map<String, ?> given) {
    return queue.hasCallOn(agent.id(), given);
  }

  /** For a relay that has lost its lease: no call that it began may send anything more. */
  public void cancelAll() {
    runningCalls.values().forEach(each -> each.call.caller().cancelled().complete(null));
  }

  /** The number of calls in progress. */
  public int runningCalls() {
    return runningCalls.size();
  }

  private ToolCall authorize(Tool tool, Agent agent, Arguments arguments, Caller caller, long now) {
    Role needed = tool.requiredRole(arguments);
    return switch (tool.scope()) {
      case WORKSPACE -> {
        Optional<Long> named = arguments.number("in_workspace").map(Double::longValue);
        named.ifPresent(id -> agent.require(needed, id));
        AuthorizedPage page = pageIfNamed(agent, arguments, needed);
        long workspaceId =
            named.orElseGet(
                () -> page == null ? agent.homeWorkspace().id() : page.identity().workspaceId());
        agent.require(needed, workspaceId);
        requirePageInWorkspace(workspaceId, page, "in_workspace names");
        yield new ToolCall(
            agent, arguments, caller, now, workspaceId, page, null, null, pageService::run);
      }
      case PAGE -> {
        agent.requireInAnyWorkspace(needed);
        AuthorizedPage page =
            pageService.authorize(agent, new PageId(arguments.string("page_id")), needed);
        yield new ToolCall(
            agent,
            arguments,
            caller,
            now,
            page.identity().workspaceId(),
            page,
            null,
            null,
            pageService::run);
      }
      case HANDOFF -> {
        Handoff handoff = handoffs.getOwned(agent, new HandoffId(arguments.string("handoff_id")));
        yield new ToolCall(
            agent,
            arguments,
            caller,
            now,
            handoff.workspaceId(),
            null,
            handoff,
            null,
            pageService::run);
      }
      case ENVELOPE -> {
        agent.requireInAnyWorkspace(needed);
        AuthorizedPage page = pageIfNamed(agent, arguments, needed);
        Envelope envelope = envelopeOf(agent, arguments, needed);
        requirePageInWorkspace(envelope.workspaceId(), page, "the recipe");
        yield new ToolCall(
            agent,
            arguments,
            caller,
            now,
            envelope.workspaceId(),
            page,
            null,
            envelope,
            pageService::run);
      }
    };
  }

  /** An agent may repeat the {@code recipe_id} of an answer beside its envelope's id. */
  private Envelope envelopeOf(Agent agent, Arguments arguments, Role needed) {
    Optional<RecipeId> recipeId =
        arguments.get("recipe_id", String.class).map(String::strip).map(RecipeId::new);
    if (!arguments.has("envelope_id")) {
      return offers.envelopeFor(
          agent,
          recipeId.orElseThrow(
              () -> FailureException.invalid("Give envelope_id, or a candidate's recipe_id.")),
          needed);
    }
    Envelope envelope =
        envelopes.getOwned(agent, new EnvelopeId(arguments.string("envelope_id")), needed);
    if (recipeId.filter(id -> !id.equals(envelope.recipeId())).isPresent()) {
      throw FailureException.invalid("envelope_id and recipe_id name different recipes.");
    }
    return envelope;
  }

  private @Nullable AuthorizedPage pageIfNamed(Agent agent, Arguments arguments, Role needed) {
    return arguments
        .get("page_id", String.class)
        .map(id -> pageService.authorize(agent, new PageId(id), needed))
        .orElse(null);
  }

  private static void requirePageInWorkspace(
      long workspaceId, @Nullable AuthorizedPage page, String other) {
    if (page != null && page.identity().workspaceId() != workspaceId) {
      throw FailureException.invalid("That page is in another workspace than " + other + ".");
    }
  }

  private CompletableFuture<Reply> run(Tool tool, ToolCall call, PageQueue.Entry entry) {
    boolean isQueued = entry.mustWait();
    if (call.pageOrNull() != null && tool.effect() != Effect.LOOK) {
      envelopes.idlePages.remove(call.pageId());
    }
    Supplier<CompletableFuture<Reply>> handler =
        () ->
            entry.runWhenReady(
                call.arguments(),
                () -> tool.handler().run(isQueued ? reauthorize(tool, call) : call));
    if (tool.effect().isInput()) {
      return repeats.sendOnce(
          call.caller(), call.pageId(), tool.name() + call.arguments().canonical(), handler);
    }
    return tool.effect() == Effect.LOOK
        ? repeats.readPage(call.caller(), call.pageId(), handler)
        : handler.get();
  }

  /**
   * Repeats the checks and restarts the timeout after queueing, since earlier calls may have closed
   * the page or changed its identity.
   */
  private ToolCall reauthorize(Tool tool, ToolCall call) {
    return authorize(tool, call.agent(), call.arguments(), call.caller(), clock.millis());
  }

  private void recheck(AccessChanges.Change change) {
    runningCalls.values().stream()
        .filter(each -> each.isAffectedBy(change))
        .forEach(this::stopIfUnauthorized);
  }

  private void stopIfUnauthorized(RunningCall each) {
    ToolCall call = each.call;
    try {
      access
          .agents()
          .get(call.agent().id())
          .require(each.tool.requiredRole(call.arguments()), call.workspaceId());
      if (call.pageOrNull() != null) {
        PageService.requireUsable(access.identities().get(call.page().identity().id()));
      }
    } catch (FailureException refusal) {
      FailureException reported =
          each.tool.effect().sendsInput()
              ? new FailureException(
                  ErrorCode.OUTCOME_UNKNOWN,
                  "Stopped midway, so the input may have taken effect. " + refusal.getMessage())
              : refusal;
      each.reply.complete(Reply.of(reported.failure()));
      call.caller().cancelled().complete(null);
    }
  }
}
