package dev.baton.audit;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import org.jspecify.annotations.Nullable;

/**
 * Who performed an audited action.
 *
 * @param id tells apart two agents or browsers that had the same name, one after the other
 */
public record Actor(Kind kind, String name, @Nullable String id) {
  /** A browser acts for its person. {@code STRANGER}, a stored name, means unauthenticated. */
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

  /** An actor that is known only by its network address. */
  public static Actor unauthenticated(String address) {
    return new Actor(Kind.STRANGER, address, null);
  }
}
