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
  MemoryBudget forAgentsBodies() {
    return new MemoryBudget(heapBytes / 2);
  }

  MemoryBudget forStrangersBodies() {
    return new MemoryBudget(heapBytes / 32);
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
