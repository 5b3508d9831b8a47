package dev.baton.handoff;

import dev.baton.protocol.HandoffState;
import java.util.Set;

/**
 * A handoff's status as shown to the agent, on the link's page and in the console.
 *
 * @param state the stored one, except that {@code opened} is {@code waiting} while the browser is
 *     offline: the relay cannot know that the person is still there
 * @param expiresAt when it expires if nothing changes. It does not expire while its browser is
 *     online and it is opened or queued.
 */
public record HandoffStatus(
    Handoff handoff, HandoffState state, Stage stage, boolean browserOnline, long expiresAt) {
  /** What the handoff waits for. */
  public enum Stage {
    /** For the agent to finish preparing, or for the person to open it. */
    ASKED,
    /** For the person to finish another handoff of the identity. */
    QUEUED,
    /** For its browser to reconnect. */
    OFFLINE,
    /**
     * Its browser is offline and its expiry time has passed, but the relay has yet to expire it.
     */
    OVERDUE,
    /** For the person's answer. */
    OPENED,
    ENDED
  }

  /** Whether it will expire at {@code expiresAt} unless the person opens it. */
  public boolean isCountingDown() {
    return Set.of(Stage.ASKED, Stage.OFFLINE, Stage.OVERDUE).contains(stage);
  }
}
