package dev.baton.access;

import dev.baton.protocol.BrowserId;
import org.jspecify.annotations.Nullable;

/**
 * One paired Chrome profile.
 *
 * @param lastEvent the highest event number that has been applied
 * @param offlineSince null while it is connected, and until its relay is known to have been killed
 * @param managed whether the relay runs it
 * @param startFailure why a managed browser's last start failed; null if it did not
 * @param relay the number of the relay that has its socket
 * @param lostRelay whether it is offline because its relay ended, and is expected back
 * @param paused whether the person has paused agents, as last reported
 * @param folder the id of the data folder that has a managed browser's profile; null before its
 *     first start
 */
public record Browser(
    BrowserId id,
    String name,
    long workspaceId,
    long lastEvent,
    @Nullable Long offlineSince,
    boolean revoked,
    boolean managed,
    @Nullable String startFailure,
    @Nullable Long relay,
    boolean lostRelay,
    boolean paused,
    boolean supportsDevices,
    @Nullable String folder) {}
