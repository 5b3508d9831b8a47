package dev.baton.tools;

import dev.baton.access.Agent;
import java.util.concurrent.CompletableFuture;

/**
 * Who sent a call, and what the transport knows of its delivery.
 *
 * @param cancelled completes if the client cancels or disconnects
 * @param delivered completes once the whole answer is written, unless the call was cut off first
 */
public record CallerContext(
    Agent agent,
    SendTime sent,
    CompletableFuture<Void> cancelled,
    CompletableFuture<Void> delivered) {}
