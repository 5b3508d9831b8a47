package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.browsing.PageService;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Act;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The tool that runs several page tools in one round trip. Each step goes through its own tool's
 * handler, and all of them are checked before any is sent.
 */
record ActTool(PageService pageService, ActSteps reader) {
  private static final int MAX_STEPS = 25;

  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_act",
            Effect.INPUT,
            """
            Do up to 25 steps in one call. Each is {action, ...}: a page tool's name without \
            browser_ (click, fill, type, press_key, navigate, wait_for, read...) and its arguments. \
            Use locators after a page change. Stops at a failure, dialog or wall: see steps_done.""",
            this::act,
            Parameter.of("steps", ParameterType.listOf(ActSteps.TYPE))
                .required()
                .atMost(MAX_STEPS)));
  }

  private CompletableFuture<Reply> act(ToolCall call) {
    var steps = new ArrayList<PendingStep>();
    return completedFuture(call.arguments().list("steps", Map.class))
        .thenCompose(
            given -> {
              if (given.isEmpty()) {
                throw FailureException.invalid("steps needs at least one {action, ...}.");
              }
              given.forEach(step -> steps.add(start(call, step, steps.size() + 1)));
              var act =
                  new Act(
                      call.pageId(),
                      steps.stream().map(PendingStep::toSend).toList(),
                      call.arguments().canonical().hashCode());
              return pageService.run(call.caller(), call.page(), act);
            })
        .thenApply(acted -> ActReply.of(acted, steps))
        .whenComplete((reply, error) -> steps.forEach(PendingStep::release));
  }

  private PendingStep start(ToolCall call, Map<?, ?> given, int number) {
    try {
      return new PendingStep(call, reader.read(call.pageId(), given));
    } catch (RuntimeException e) {
      var failure = FailureException.failureOf(e);
      throw new FailureException(
          failure.code(), "Step %d: %s No step was run.".formatted(number, failure.message()));
    }
  }
}
