package dev.baton.access;

import dev.baton.protocol.BrowserId;
import org.jspecify.annotations.Nullable;

/**
 * One paired Chrome profile.
 *
 * @param lastEvent the highest event number that has been applied
 * @param offlineSince null while it is connected, and after a relay was killed while it was
 *     connected
 * @param managed whether the relay runs it
 * @param startFailure why a managed browser's last start failed; null if it did not
 */
public record Browser(
    BrowserId id,
    String name,
    long workspaceId,
    long lastEvent,
    @Nullable Long offlineSince,
    boolean revoked,
    boolean managed,
    @Nullable String startFailure) {}
