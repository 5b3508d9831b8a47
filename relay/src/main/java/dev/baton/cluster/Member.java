package dev.baton.cluster;

/**
 * A running relay.
 *
 * @param number new each time that it joins, so that it fences off the relay's earlier lease
 * @param url where the other relays reach it
 * @param secret what they must send to it
 * @param folder the id of its data folder
 * @param serving false while it starts or stops
 */
public record Member(long number, String url, String secret, String folder, boolean serving) {
  @Override
  public String toString() {
    return number + " at " + url + (serving ? "" : " (not serving)");
  }
}
