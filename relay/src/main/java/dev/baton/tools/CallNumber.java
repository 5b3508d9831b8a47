package dev.baton.tools;

/**
 * A request's place among those of its client, read from its id.
 *
 * @param series a hash of the session and the ids' prefix, which can both be long
 * @param mayWait whether the call waits for missing requests with lower numbers
 */
public record CallNumber(int series, int number, boolean mayWait) {}
