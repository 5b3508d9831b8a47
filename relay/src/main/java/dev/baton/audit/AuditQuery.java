package dev.baton.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Selects one page of the audit trail, newest entry first. A null filter matches everything.
 *
 * @param agent a name or an id; finds what the agent did, and what was done to it
 * @param actor who acted: a name, an id, or a kind such as {@code operator}
 * @param action a full action, or only its noun: {@code handoff} finds {@code handoff.done}
 * @param outcome {@code ok}, an error code, or {@link #ANY_ERROR}
 * @param before for the next page, the number of the last entry of this one
 */
public record AuditQuery(
    @Nullable String agent,
    @Nullable String actor,
    @Nullable Long workspaceId,
    @Nullable String action,
    @Nullable String outcome,
    @Nullable Instant since,
    @Nullable Long before,
    int limit) {
  public static final String ANY_ERROR = "error";

  public static AuditQuery latest(int limit) {
    return new AuditQuery(null, null, null, null, null, null, null, limit);
  }

  public AuditQuery before(long number) {
    return new AuditQuery(agent, actor, workspaceId, action, outcome, since, number, limit);
  }
}
