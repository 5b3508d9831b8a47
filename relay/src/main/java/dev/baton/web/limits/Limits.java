package dev.baton.web.limits;

import java.time.Duration;

/**
 * The configured limits on clients. These limits run on real time, as Jetty's own do, and not on
 * the relay's clock.
 *
 * @param agentRate requests a second for one agent; 0 for no limit
 * @param anonymousRate requests a second without a token, for one address; 0 for no limit
 * @param requestTimeout how long a request's headers may take to arrive, and separately its body
 * @param heapBytes the heap size; the memory budgets add up to seven eighths of it
 */
public record Limits(
    int agentRate, int anonymousRate, Duration requestTimeout, int connections, long heapBytes) {
  /** One agent's incomplete bodies may total a little more than the largest allowed body. */
  BodyBudget newAgentBodyBudget() {
    return new BodyBudget(heapBytes / 2, heapBytes / 12);
  }

  /** One address that stalls bodies in every {@link RouteClass} still leaves memory for a form. */
  BodyBudget newAnonymousBodyBudget() {
    return new BodyBudget(heapBytes / 32, heapBytes / 32 / 12);
  }

  /**
   * A pipe between a device and a browser holds two connections, and up to 32 KiB outside the heap.
   * Pipes may take half of the connections.
   */
  public int pipes() {
    return (int) Math.min(heapBytes / (256 * 1024), connections / 4);
  }

  MemoryBudget newResponseBudget() {
    return new MemoryBudget(heapBytes / 8);
  }

  public MemoryBudget newBrowserFrameBudget() {
    return new MemoryBudget(heapBytes * 3 / 16);
  }

  public MemoryBudget newAnonymousFrameBudget() {
    return new MemoryBudget(heapBytes / 32);
  }
}
