package dev.baton.audit;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import org.jspecify.annotations.Nullable;

/**
 * Who did something.
 *
 * @param id tells apart two agents or browsers that had the same name, one after the other
 */
public record Actor(Kind kind, String name, @Nullable String id) {
  /** A browser acts for its person. A stranger is anyone who did not authenticate. */
  public enum Kind {
    AGENT,
    BROWSER,
    OPERATOR,
    RELAY,
    STRANGER
  }

  public static final Actor COMMAND_LINE = new Actor(Kind.OPERATOR, "cli", null);
  public static final Actor CONSOLE = new Actor(Kind.OPERATOR, "console", null);
  public static final Actor RELAY = new Actor(Kind.RELAY, "relay", null);

  public static Actor agent(AgentId id, String name) {
    return new Actor(Kind.AGENT, name, id.value());
  }

  public static Actor browser(BrowserId id, String name) {
    return new Actor(Kind.BROWSER, name, id.value());
  }

  /** Known only by the address that the connection came from. */
  public static Actor unauthenticated(String address) {
    return new Actor(Kind.STRANGER, address, null);
  }
}
