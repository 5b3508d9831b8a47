package dev.baton.backup;

/**
 * An agent, browser, device or OAuth client that a database gives access to. Two are equal only if
 * they give the same holder the same access.
 *
 * @param access its roles, or a browser's workspace
 * @param holder the agent, browser or device to revoke in order to end this access
 */
public record Credential(Kind kind, String id, String name, String access, String holder) {
  public enum Kind {
    AGENT,
    BROWSER,
    DEVICE,
    OAUTH_CLIENT
  }
}
