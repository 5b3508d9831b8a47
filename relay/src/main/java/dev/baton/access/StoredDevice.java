package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.protocol.DeviceId;
import org.jspecify.annotations.Nullable;

/**
 * A device as its browser last reported it.
 *
 * @param revoked the operator has revoked it, and the extension has yet to drop it
 */
public record StoredDevice(
    BrowserId browserId,
    DeviceId id,
    String name,
    long addedAt,
    @Nullable Long lastUsedAt,
    boolean revoked) {}
