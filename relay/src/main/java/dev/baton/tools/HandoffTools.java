package dev.baton.tools;

import dev.baton.access.AccessStores;
import dev.baton.access.Identity;
import dev.baton.access.IdentityResolver;
import dev.baton.access.Role;
import dev.baton.audit.Actor;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.failure.FailureException;
import dev.baton.handoff.HandoffRequest;
import dev.baton.handoff.HandoffWaits;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.Protocol;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The tools that hand a page to the person, wait for the result, and cancel a handoff. */
record HandoffTools(
    AccessStores access, PageService pageService, Handoffs handoffs, HandoffReply replies) {
  private static final Duration DEFAULT_WAIT_TIMEOUT = Duration.ofSeconds(45);

  List<Tool> all() {
    return List.of(
        Tool.inWorkspace(
            "browser_handoff",
            Effect.ASK,
            Role.VIEW,
            """
            Ask the person to take over a page for what only they can do: a second factor, captcha, \
            passkey, identity check or new sign-in. Never ask for a code or password in chat. \
            Returns a link at once, even if their browser is offline: show it to them, then call \
            browser_handoff_wait. Pass page_id to hand over your tab as it stands; you are locked \
            out until they press Done, then carry on in it. Calling again gives the same link; another page_id is another handoff. To \
            fill a form for them first, use prepare, fill the returned page_id, then wait.""",
            this::handoff,
            Parameter.string("identity")
                .required()
                .with(Parameter.Trait.IMPLIED_BY_PAGE)
                .describedAs("Name, id or host"),
            Parameter.string("url").describedAs("Where they land, on the identity's site"),
            Parameter.string("reason")
                .atMost(Protocol.MAX_REASON_LENGTH)
                .describedAs("What they should do, in a sentence"),
            Parameter.string("page_id"),
            Parameter.flag("prepare")
                .with(Parameter.Trait.NEEDS_EDIT)
                .describedAs("Open the page for you first; nobody is notified yet"),
            Parameter.flag("close")
                .with(Parameter.Trait.NEEDS_EDIT)
                .describedAs("Close an unopened prepared page"),
            Parameter.of("ttl_s", ParameterType.INTEGER)
                .describedAs("Default 1800, at most 86400")),
        Tool.onHandoff(
            "browser_handoff_wait",
            Effect.ASK,
            "Wait for the person. Returns when the handoff ends (done, with a snapshot; declined, expired...), or else its state: then call again.",
            this::waitFor,
            Parameter.of("timeout_s", ParameterType.NUMBER)
                .describedAs("Default 45, at most 50; 0 polls")),
        Tool.onHandoff(
            "browser_handoff_cancel",
            Effect.END,
            "Withdraw a handoff. A tab that the person has opened stays theirs.",
            call ->
                handoffs
                    .endings()
                    .cancel(Actor.agent(call.agent().id(), call.agent().name()), call.handoff())
                    .thenApply(handoff -> replies.of(new HandoffWaits.Outcome(handoff, null)))));
  }

  private CompletableFuture<Reply> handoff(ToolCall call) {
    Arguments arguments = call.arguments();
    if (arguments.flag("prepare") && arguments.flag("close")) {
      throw FailureException.invalid("Give either prepare or close, not both.");
    }
    HandoffRequest request = request(call);
    if (arguments.flag("close")) {
      return handoffs
          .endings()
          .closePrepared(call.agent().id(), request.identity())
          .thenApply(
              closed -> {
                var reply = new Reply().with("closed", closed);
                return closed
                    ? reply
                    : reply.advise("This identity has no prepared page that is still unopened.");
              });
    }
    return (arguments.flag("prepare")
            ? handoffs.requests().prepare(call.caller(), request)
            : handoffs.requests().ask(call.caller(), request))
        .thenApply(replies::of);
  }

  private HandoffRequest request(ToolCall call) {
    Arguments arguments = call.arguments();
    Duration ttl = arguments.seconds("ttl_s").orElse(null);
    if (ttl != null && ttl.compareTo(HandoffRequest.MAX_TTL) > 0) {
      throw FailureException.invalid(
          "ttl_s is from 1 to " + HandoffRequest.MAX_TTL.toSeconds() + ".");
    }
    AuthorizedPage page = call.pageOrNull();
    Identity identity =
        page != null && !arguments.has("identity")
            ? page.identity()
            : new IdentityResolver(access, call.workspaceId(), null)
                .resolve(arguments.string("identity"), page == null ? null : page.identity().id());
    if (page != null && !page.identity().id().equals(identity.id())) {
      throw FailureException.invalid(
          "That page belongs to the identity %s, not %s."
              .formatted(page.identity().name(), identity.name()));
    }
    String url =
        arguments
            .get("url", String.class)
            .map(text -> pageService.parseCoveredUrl(identity, text).href())
            .orElse(null);
    if (url == null) {
      // Without a url the person lands on the identity's origin, so check that instead.
      pageService.parseCoveredUrl(identity, identity.origin());
    }
    return new HandoffRequest(
        identity, url, arguments.stringOrNull("reason"), page == null ? null : page.id(), ttl);
  }

  private CompletableFuture<Reply> waitFor(ToolCall call) {
    return handoffs
        .waits()
        .waitFor(call.caller(), call.handoff(), call.timeout(DEFAULT_WAIT_TIMEOUT))
        .thenApply(replies::of);
  }

  List<Reply> listUnfinished(ToolCall call) {
    return handoffs.store().unfinished(call.agent().id()).stream()
        .filter(handoff -> handoff.workspaceId() == call.workspaceId())
        .map(replies::listEntry)
        .toList();
  }

  boolean hasOpenedHandoff(Identity identity) {
    return handoffs.store().hasOpened(identity.id());
  }
}
