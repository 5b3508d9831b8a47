package dev.baton.web.limits;

import java.time.Duration;

/**
 * What clients may take of the relay. These limits run on real time, as Jetty's own do, and not on
 * the relay's clock.
 *
 * @param agentRate requests a second for one agent; 0 for no limit
 * @param anonymousRate requests a second without a token, for one address; 0 for no limit
 * @param requestTimeout how long a request's head may take to arrive, and how long its body
 * @param heapBytes what the memory budgets are parts of; together they leave an eighth
 */
public record Limits(
    int agentRate, int anonymousRate, Duration requestTimeout, int connections, long heapBytes) {
  /** An agent may keep waiting a little more than the largest body that can be handled. */
  BodyBudget forAgentsBodies() {
    return new BodyBudget(heapBytes / 2, heapBytes / 12);
  }

  /** An address that stalls in every {@link RouteClass} still leaves room for a form. */
  BodyBudget forStrangersBodies() {
    return new BodyBudget(heapBytes / 32, heapBytes / 32 / 12);
  }

  MemoryBudget forReplies() {
    return new MemoryBudget(heapBytes / 8);
  }

  public MemoryBudget forBrowsersFrames() {
    return new MemoryBudget(heapBytes * 3 / 16);
  }

  public MemoryBudget forStrangersFrames() {
    return new MemoryBudget(heapBytes / 32);
  }
}
