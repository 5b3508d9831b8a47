package dev.baton.backup;

/**
 * An agent, browser or OAuth client that a database gives access to. Two are equal only if they let
 * the same holder do the same.
 *
 * @param access its roles, or a browser's workspace
 * @param holder the agent or browser whose revoking ends it
 */
public record Credential(Kind kind, String id, String name, String access, String holder) {
  public enum Kind {
    AGENT,
    BROWSER,
    OAUTH_CLIENT
  }
}
