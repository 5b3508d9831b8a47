package dev.baton.cluster;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What the two relays tell each other about a request besides its answer. Each has a copy.
 *
 * @param cancelled the sender no longer wants the answer, or is gone
 * @param delivered the sender has passed the answer on to its client; null if that does not matter
 * @param queued the receiver has given the request its place in line; null if that does not matter
 */
public record Exchange(
    CompletableFuture<Void> cancelled,
    @Nullable CompletableFuture<Void> delivered,
    @Nullable CompletableFuture<Void> queued) {}
