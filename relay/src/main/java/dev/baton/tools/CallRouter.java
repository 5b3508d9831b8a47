package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Exchange;
import dev.baton.cluster.Member;
import dev.baton.cluster.PeerException;
import dev.baton.cluster.Topic;
import dev.baton.connection.BrowserLocator;
import dev.baton.connection.NoAnswerFailures;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes every tool call, and runs it whole on the relay that has its browser, so that a page's
 * order, repeats, runs and transfers are all in one process.
 */
public final class CallRouter {
  private static final Topic<ForwardedCall, ForwardedReply> CALL =
      new Topic<>(
          "call", ForwardedCall.class, ForwardedReply.class, ToolCall.MAX_TIMEOUT.plusSeconds(5));

  private static final int MAX_RESTARTS = 3;

  private final Tools tools;
  private final Dispatcher dispatcher;
  private final CallTargets targets;
  private final CallOrder order;
  private final BrowserLocator locator;
  private final AgentStore agents;
  private final Cluster cluster;
  private final Audit audit;
  private final Clock clock;

  public CallRouter(
      Tools tools,
      Dispatcher dispatcher,
      CallTargets targets,
      BrowserLocator locator,
      AgentStore agents,
      Cluster cluster,
      Audit audit,
      Clock clock) {
    this.tools = tools;
    this.dispatcher = dispatcher;
    this.targets = targets;
    this.order = new CallOrder(cluster);
    this.locator = locator;
    this.agents = agents;
    this.cluster = cluster;
    this.audit = audit;
    this.clock = clock;
    cluster.peers().serve(CALL, this::serve);
    cluster.members().onLeaseLost(dispatcher::cancelAll);
  }

  /** Runs a tool. The future never completes exceptionally: a failure becomes an error reply. */
  public CompletableFuture<Reply> call(Tool tool, CallerContext context, Map<String, ?> given) {
    var call = new Call(tool, context, given);
    return completedFuture(call).thenCompose(Call::start).exceptionally(call::fail);
  }

  /** Records the number of a request that is not a call, so that no call waits for it. */
  public void pass(Agent agent, CallNumber number) {
    order.pass(agent.id(), number);
  }

  private CompletableFuture<ForwardedReply> serve(ForwardedCall call, Exchange exchange) {
    BrowserId browserId = call.browserId();
    CallerContext context = call.toContext(exchange);
    boolean isNew = !dispatcher.isBehindAnother(context.agent(), call.arguments());
    if ((isNew && cluster.members().isStopping())
        || (browserId != null && !locator.isHere(browserId))) {
      throw PeerException.notRun();
    }
    Tool tool =
        tools
            .find(call.tool())
            .orElseThrow(
                () ->
                    FailureException.invalid(
                        "The browser's relay is too old for this. Update every relay."));
    return runHere(tool, context, call.arguments()).thenApply(ForwardedReply::of);
  }

  private CompletableFuture<Reply> runHere(Tool tool, CallerContext context, Map<String, ?> given) {
    CompletableFuture<Reply> result =
        order.runInOrder(
            context.agent().id(), context.number(), () -> dispatcher.call(tool, context, given));
    // The agent's next call may need what this one remembered, and may run on any relay.
    return tool.effect() == Effect.ASK || tool.effect() == Effect.RUN
        ? result.thenCompose(done -> cluster.maps().whenCopied().thenApply(copied -> done))
        : result;
  }

  /** One call that has arrived at this relay. */
  private final class Call {
    private final Tool tool;
    private final CallerContext arrived;
    private final Map<String, ?> given;
    private final long arrivedAt = clock.millis();
    private volatile boolean hasWaited;
    private int restarts;

    Call(Tool tool, CallerContext arrived, Map<String, ?> given) {
      this.tool = tool;
      this.arrived = arrived;
      this.given = given;
    }

    /** Starts over if the browser moved while the call was in its old relay's queue. */
    CompletableFuture<Reply> start() {
      return route()
          .exceptionallyCompose(
              error -> {
                if (!PeerException.isNotRun(error)) {
                  return failedFuture(error);
                }
                hasWaited = true;
                return ++restarts > MAX_RESTARTS
                    ? failedFuture(new FailureException(NoAnswerFailures.MOVED))
                    : start();
              });
    }

    private CompletableFuture<Reply> route() {
      CallTargets.Target target =
          cluster.members().isAlone()
              ? null
              : targets.find(tool, arrived.agent(), given).orElse(null);
      if (target instanceof CallTargets.OnBrowser browser) {
        return onBrowser(browser);
      }
      Optional<Member> relay =
          target instanceof CallTargets.ByKey byKey
              ? cluster.members().findOtherFor(byKey.key())
              : Optional.empty();
      return relay.isEmpty() ? here() : hereIfUnanswered(forward(relay.get(), null));
    }

    private CompletableFuture<Reply> onBrowser(CallTargets.OnBrowser browser) {
      return hereIfUnanswered(
          locator.run(
              browser.id(),
              browser.waits() ? Long.MAX_VALUE : 0,
              new BrowserLocator.Work<>(
                  () -> hereUnlessLeaving(browser.id()),
                  relay -> forward(relay, browser.id()),
                  // After a short wait, the dispatcher may have a better reason than an offline
                  // browser.
                  why ->
                      clock.millis() - arrivedAt >= BrowserLocator.MOVE_TIMEOUT.toMillis()
                          ? failedFuture(why)
                          : here(),
                  () -> hasWaited = true)));
    }

    /**
     * A relay that stops leaves a call to the browser's next relay, unless it is queued behind one.
     */
    private CompletableFuture<Reply> hereUnlessLeaving(BrowserId browserId) {
      return locator.isLeaving(browserId) && !dispatcher.isBehindAnother(arrived.agent(), given)
          ? failedFuture(PeerException.notRun())
          : here();
    }

    /** A question or a request for a handoff is safe to repeat, and works on any relay. */
    private CompletableFuture<Reply> hereIfUnanswered(CompletableFuture<Reply> forwarded) {
      return forwarded.exceptionallyCompose(
          error ->
              PeerException.isNotRun(error)
                      || (PeerException.isLost(error) && tool.effect() == Effect.ASK)
                  ? here()
                  : failedFuture(error));
    }

    private CompletableFuture<Reply> here() {
      return runHere(tool, context(), given);
    }

    private CompletableFuture<Reply> forward(Member relay, @Nullable BrowserId browserId) {
      CallerContext context = context();
      if (context.cancelled().isDone()) {
        throw new FailureException(ErrorCode.TIMEOUT, "Not sent: the call was cancelled.");
      }
      return cluster
          .peers()
          .ask(
              relay,
              CALL,
              ForwardedCall.of(tool, context, given, browserId),
              new Exchange(
                  context.cancelled(),
                  tool.effect().readOnly ? null : context.delivered(),
                  context.queued()))
          .thenApply(Reply::of);
    }

    private CallerContext context() {
      return hasWaited ? arrived.afterWait(agents.get(arrived.agent().id())) : arrived;
    }

    /** A lost call has an action of its own, since its relay may yet record how the call ended. */
    Reply fail(Throwable error) {
      boolean isLost = PeerException.isLost(error);
      Reply reply = Reply.of(FailureException.failureOf(isLost ? lost() : error));
      Actor agent = Actor.agent(arrived.agent().id(), arrived.agent().name());
      if (isLost) {
        audit.record(
            AuditEvent.of(agent, "call.lost").withDetail(tool.name()).withOutcome(reply.outcome()));
      } else {
        audit.recordRefusal(AuditEvent.of(agent, tool.name()).withOutcome(reply.outcome()));
      }
      return reply;
    }

    private FailureException lost() {
      String what = "The relay that has the browser stopped before it answered.";
      if (tool.effect().sendsInput()) {
        return NoAnswerFailures.outcomeUnknown(what);
      }
      return new FailureException(
          ErrorCode.BROWSER_OFFLINE,
          what
              + (tool.effect().readOnly
                  ? " Try again shortly."
                  : " See in browser_pages what was done, and try again."));
    }
  }
}
