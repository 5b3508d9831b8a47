package dev.baton.handoff;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;
import org.jspecify.annotations.Nullable;

/**
 * A request that the person take over a page.
 *
 * @param prepared whether its page is a window that the agent opened for the person
 * @param pageLost whether the page that the agent handed over is gone; the person may have a new
 *     one
 * @param delivered whether the browser may know of it, and so may have changed its state while
 *     offline
 * @param openedAt when the person last opened it, if they ever did
 * @param note what the person wrote when finishing or declining
 */
public record Handoff(
    HandoffId id,
    String link,
    long workspaceId,
    BrowserId browserId,
    AgentId agentId,
    IdentityId identityId,
    HandoffState state,
    @Nullable String url,
    @Nullable String reason,
    @Nullable String note,
    @Nullable PageId pageId,
    boolean prepared,
    boolean pageLost,
    boolean delivered,
    long ttlMs,
    long expiresAt,
    long createdAt,
    @Nullable Long openedAt,
    @Nullable Long endedAt) {

  /** Whether it waits again with its page kept, as when the device that had it stayed away. */
  public boolean wasLeft() {
    return state == HandoffState.WAITING && openedAt != null && !pageLost;
  }

  HandoffOffer offer() {
    return offer(url, reason, pageId, prepared, expiresAt, ttlMs);
  }

  HandoffOffer offer(
      @Nullable String url,
      @Nullable String reason,
      @Nullable PageId pageId,
      boolean prepared,
      long expiresAt,
      long ttlMs) {
    return new HandoffOffer(
        id, state, link, agentId, identityId, url, reason, pageId, prepared, expiresAt, ttlMs);
  }

  /** Only the id, since link, URL and reason must stay out of logs. */
  @Override
  public String toString() {
    return id.value();
  }
}
