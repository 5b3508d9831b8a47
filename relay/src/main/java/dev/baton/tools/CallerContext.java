package dev.baton.tools;

import dev.baton.access.Agent;
import java.util.concurrent.CompletableFuture;

/**
 * The agent that sent a call, and the call's delivery state from the transport.
 *
 * @param sent when the call was sent, which tells which earlier responses the agent could have seen
 * @param cancelled completes if the client cancels or disconnects
 * @param delivered completes once the whole response is written, unless the call was cancelled
 *     first
 */
public record CallerContext(
    Agent agent,
    SendTime sent,
    CompletableFuture<Void> cancelled,
    CompletableFuture<Void> delivered) {}
