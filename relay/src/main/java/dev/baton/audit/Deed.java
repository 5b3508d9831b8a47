package dev.baton.audit;

import org.jspecify.annotations.Nullable;

/**
 * Who did what, where, and the outcome. It has no place for a value, a path, a query or a secret.
 *
 * @param action a tool's name, or a noun and a verb, as in {@code agent.add}
 * @param subject the name or id of what was acted on
 * @param origin scheme, host and port
 * @param outcome {@code ok}, or an error code
 */
public record Deed(
    Actor actor,
    String action,
    @Nullable Long workspaceId,
    @Nullable String subject,
    @Nullable String origin,
    String outcome,
    @Nullable Long durationMs) {
  public static final String OK = "ok";

  public static Deed of(Actor actor, String action) {
    return new Deed(actor, action, null, null, null, OK, null);
  }

  public Deed in(long workspaceId) {
    return new Deed(actor, action, workspaceId, subject, origin, outcome, durationMs);
  }

  public Deed on(@Nullable String subject) {
    return new Deed(actor, action, workspaceId, subject, origin, outcome, durationMs);
  }

  public Deed at(@Nullable String origin) {
    return new Deed(actor, action, workspaceId, subject, origin, outcome, durationMs);
  }

  public Deed ending(String outcome) {
    return new Deed(actor, action, workspaceId, subject, origin, outcome, durationMs);
  }

  public Deed lasting(long durationMs) {
    return new Deed(actor, action, workspaceId, subject, origin, outcome, durationMs);
  }
}
