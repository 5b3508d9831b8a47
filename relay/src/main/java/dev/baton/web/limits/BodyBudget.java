package dev.baton.web.limits;

import java.util.HashMap;
import java.util.Map;

/**
 * The share of the heap for request bodies. A body is charged only for the bytes that have arrived,
 * and each client's incomplete bodies are capped, so a client that stalls leaves memory for the
 * others.
 */
final class BodyBudget {
  private static final long MIB = 1024 * 1024;

  private final MemoryBudget memory;
  private final long maxIncompleteBytes;
  private final Map<Object, Long> incompleteBytesByClient = new HashMap<>();

  BodyBudget(long total, long maxIncompleteBytes) {
    this.memory = new MemoryBudget(total);
    this.maxIncompleteBytes = maxIncompleteBytes;
  }

  /**
   * The most heap that handling a body takes, beyond the body. Text is copied several times on its
   * way to a tool, and a tree of small values is far larger than its text, up to the parser's limit
   * on tokens.
   */
  private static long handlingCost(long length) {
    return 5 * length + Math.min(40 * length, 6 * MIB);
  }

  Charge newCharge(Object client) {
    return new Charge(client);
  }

  /** The memory charged for one body. A method that returns false has released all of it. */
  final class Charge {
    private final Object client;
    private final MemoryBudget.Lease lease;
    private long held;
    private long incompleteBytes;

    private Charge(Object client) {
      this.client = client;
      this.lease = memory.newLease(client);
    }

    boolean tryAdd(long bytes) {
      synchronized (BodyBudget.this) {
        held += bytes;
        return releaseUnless(lease.tryAcquire(bytes));
      }
    }

    boolean tryWaitForMore() {
      synchronized (BodyBudget.this) {
        return releaseUnless(setIncompleteBytes(held) <= maxIncompleteBytes);
      }
    }

    boolean tryStartHandling(long length) {
      synchronized (BodyBudget.this) {
        setIncompleteBytes(0);
        return tryAdd(handlingCost(length));
      }
    }

    void release() {
      synchronized (BodyBudget.this) {
        setIncompleteBytes(0);
        held = 0;
        lease.releaseAll();
      }
    }

    /** Releases under the same lock, so that of two competing bodies one is always accepted. */
    private boolean releaseUnless(boolean fits) {
      if (!fits) {
        release();
      }
      return fits;
    }

    /** Returns the total of the client's incomplete bodies. */
    private long setIncompleteBytes(long bytes) {
      long all = incompleteBytesByClient.merge(client, bytes - incompleteBytes, Long::sum);
      incompleteBytesByClient.remove(client, 0L);
      incompleteBytes = bytes;
      return all;
    }
  }
}
