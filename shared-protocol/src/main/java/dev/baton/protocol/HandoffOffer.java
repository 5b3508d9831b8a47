package dev.baton.protocol;

import org.jspecify.annotations.Nullable;

/**
 * An unfinished handoff as the relay knows it. Receiving the same offer twice changes nothing.
 *
 * @param url the URL to show the person; if absent, the page's current URL, or else the identity's
 *     origin
 * @param pageId the page to hand over; without it, the extension looks among the agent's pages
 * @param prepared whether the page is a prepared window, which closes when the handoff expires
 * @param ttlMs how long the handoff waits for the person, at first and again after an opened page
 *     is lost. A new value restarts the timer.
 */
public record HandoffOffer(
    HandoffId id,
    HandoffState state,
    String link,
    AgentId agentId,
    IdentityId identityId,
    @Nullable String url,
    @Nullable String reason,
    @Nullable PageId pageId,
    boolean prepared,
    long expiresAt,
    long ttlMs) {}
