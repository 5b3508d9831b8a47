package dev.baton.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A phone, or any web browser, that the person has added to a paired browser in order to finish
 * handoffs from it. Only the extension has its passkey's public key.
 */
public record Device(DeviceId id, String name, long addedAt, @Nullable Long lastUsedAt) {}
