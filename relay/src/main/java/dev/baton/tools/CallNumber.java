package dev.baton.tools;

/**
 * A request's place among those of its client, read from its id.
 *
 * @param series a hash of the session and the ids' prefix, which can both be long
 * @param mayWait whether the call waits for missing requests with lower numbers
 * @param hasWaited whether it has waited for its browser to connect
 */
public record CallNumber(int series, int number, boolean mayWait, boolean hasWaited) {
  CallNumber afterWait() {
    return new CallNumber(series, number, mayWait, true);
  }
}
