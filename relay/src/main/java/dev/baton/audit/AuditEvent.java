package dev.baton.audit;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import org.jspecify.annotations.Nullable;

/**
 * Who did what, where, and the outcome. It never holds a typed value, a URL path, a query or a
 * secret.
 *
 * @param action a tool's name, or a noun and a verb, as in {@code agent.add}
 * @param agent the name of the agent whose call or handoff it is
 * @param subject the name or id of what was acted on
 * @param origin scheme, host and port
 * @param outcome {@code ok}, or an error code
 * @param detail what changed, in Baton's own words: a role, a step's number, counts or a device's
 *     id
 */
public record AuditEvent(
    Actor actor,
    String action,
    @Nullable String agent,
    @Nullable Long workspaceId,
    @Nullable String subject,
    @Nullable String origin,
    String outcome,
    @Nullable Long durationMs,
    @Nullable String detail) {
  public static final String OK = "ok";

  public static AuditEvent of(Actor actor, String action) {
    String agent = actor.kind() == Actor.Kind.AGENT ? actor.name() : null;
    return new AuditEvent(actor, action, agent, null, null, null, OK, null, null);
  }

  public AuditEvent withAgent(String agent) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  public AuditEvent withWorkspace(long workspaceId) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  public AuditEvent withSubject(@Nullable String subject) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  public AuditEvent withOrigin(@Nullable String origin) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  public AuditEvent withDetail(@Nullable String detail) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  public AuditEvent withOutcome(String outcome) {
    return new AuditEvent(
        actor, action, agent, workspaceId, subject, origin, outcome, durationMs, detail);
  }

  /** One line, for the log. */
  @Override
  public String toString() {
    return Joiner.on(' ')
            .skipNulls()
            .join(Ascii.toLowerCase(actor.kind().name()), actor.name(), action, subject, origin)
        + ": "
        + outcome
        + (durationMs == null ? "" : " in " + durationMs + " ms");
  }
}
