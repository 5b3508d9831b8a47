package dev.baton.tools;

import com.google.common.base.Ascii;
import dev.baton.access.Agent;
import dev.baton.access.IdentityStore;
import dev.baton.access.Workspace;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.handoff.HandoffStore;
import dev.baton.protocol.HandoffId;
import dev.baton.recipe.SiteInput;
import dev.baton.url.WebUrl;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records a tool call in the audit trail. Of the agent's arguments, only an origin, a workspace id,
 * and ids that the agent was verified to own are recorded.
 */
record CallAudit(Audit audit, IdentityStore identities, HandoffStore handoffs) {
  /** Longer than any origin with a resolvable host. */
  private static final int MAX_ORIGIN_LENGTH = 300;

  /**
   * @param call null if the dispatcher's checks refused the call
   */
  void record(
      Tool tool,
      Agent agent,
      Map<String, ?> given,
      @Nullable ToolCall call,
      Reply reply,
      long durationMs) {
    Optional<String> origin =
        requestedOrigin(tool, given)
            .or(() -> resultOrigin(reply))
            .or(() -> subjectOrigin(call, reply));
    var event =
        new AuditEvent(
            Actor.agent(agent.id(), agent.name()),
            tool.name(),
            agent.name(),
            call == null ? requestedWorkspace(agent, given) : Long.valueOf(call.workspaceId()),
            subject(call, reply),
            origin.map(text -> Ascii.truncate(text, MAX_ORIGIN_LENGTH, "…")).orElse(null),
            reply.outcome(),
            durationMs,
            null);
    if (call == null) {
      audit.recordRefusal(event);
    } else {
      audit.record(event);
    }
  }

  private static @Nullable Long requestedWorkspace(Agent agent, Map<String, ?> given) {
    return given.get(Parameter.IN_WORKSPACE.name()) instanceof Number number
            && number.longValue() != 0
        ? Long.valueOf(number.longValue())
        : agent.roles().keySet().stream().findFirst().map(Workspace::id).orElse(null);
  }

  private static @Nullable String subject(@Nullable ToolCall call, Reply reply) {
    if (call == null) {
      return null;
    } else if (call.handoffOrNull() != null) {
      return call.handoff().id().value();
    } else if (call.envelopeOrNull() != null) {
      return call.envelope().recipeId().value();
    }
    return text(reply.fields(), "handoff_id")
        .or(() -> Optional.ofNullable(call.pageOrNull()).map(page -> page.id().value()))
        .or(() -> text(reply.fields(), "page_id"))
        .orElse(null);
  }

  /**
   * The origin that the agent asked for, allowed or not. A reading tool's url is only a pattern.
   */
  private static Optional<String> requestedOrigin(Tool tool, Map<String, ?> given) {
    if (tool.effect() == Effect.LOOK) {
      return Optional.empty();
    }
    try {
      return text(given, "url")
          .flatMap(WebUrl::tryParse)
          .or(() -> text(given, "site").map(site -> SiteInput.parse(site).origins().get(0)))
          .map(WebUrl::origin);
    } catch (FailureException noSite) {
      return Optional.empty();
    }
  }

  /** The page's origin after the call, unless the page has left its identity's site. */
  private static Optional<String> resultOrigin(Reply reply) {
    return reply.fields().containsKey("outside_identity")
        ? Optional.empty()
        : text(reply.fields(), "url").flatMap(WebUrl::tryParse).map(WebUrl::origin);
  }

  private Optional<String> subjectOrigin(@Nullable ToolCall call, Reply reply) {
    if (call != null && call.pageOrNull() != null) {
      return Optional.of(call.page().identity().origin());
    }
    if (call != null && call.envelopeOrNull() != null) {
      return Optional.of(
          SiteInput.parse(call.envelope().recipe().site().name()).origins().get(0).origin());
    }
    try {
      return text(reply.fields(), "handoff_id")
          .flatMap(id -> handoffs.find(new HandoffId(id)))
          .map(handoff -> identities.get(handoff.identityId()).origin());
    } catch (RuntimeException unreadable) {
      // The call has already run, so a failed lookup must not block its reply or audit entry.
      return Optional.empty();
    }
  }

  private static Optional<String> text(Map<String, ?> fields, String name) {
    return fields.get(name) instanceof String text ? Optional.of(text) : Optional.empty();
  }
}
