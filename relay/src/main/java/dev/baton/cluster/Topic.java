package dev.baton.cluster;

import java.time.Duration;

/**
 * A kind of request between relays. Relays of two versions run side by side during an upgrade, so
 * the name and the fields' meanings must stay. Unknown fields are ignored.
 *
 * @param timeout how long the sender waits for the answer
 */
public record Topic<Q, A>(String name, Class<Q> request, Class<A> answer, Duration timeout) {}
