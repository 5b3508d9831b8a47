package dev.baton.web.limits;

import java.util.HashMap;
import java.util.Map;

/**
 * A share of the heap for all clients. Its last eighth is reserved for clients that use little, so
 * that heavy users are rejected first.
 */
public final class MemoryBudget {
  private final long total;
  private final long reserve;
  private final Map<Object, Long> usedByClient = new HashMap<>();
  private long used;

  public MemoryBudget(long total) {
    this.total = total;
    this.reserve = total / 8;
  }

  /** Creates an empty lease. All leases of one client count together. */
  public Lease newLease(Object client) {
    return new Lease(client);
  }

  /** The memory that one request or socket uses. */
  public final class Lease {
    private final Object client;
    private long size;

    private Lease(Object client) {
      this.client = client;
    }

    /** Returns false, and acquires nothing, if the bytes do not fit. */
    public boolean tryAcquire(long bytes) {
      synchronized (MemoryBudget.this) {
        boolean usesLittle = usedByClient.getOrDefault(client, 0L) + bytes <= reserve / 4;
        if (used + bytes > (usesLittle ? total : total - reserve)) {
          return false;
        }
        change(bytes);
        return true;
      }
    }

    public void release(long bytes) {
      synchronized (MemoryBudget.this) {
        change(-Math.min(bytes, size));
      }
    }

    public void releaseAll() {
      release(Long.MAX_VALUE);
    }

    private void change(long bytes) {
      size += bytes;
      used += bytes;
      if (usedByClient.merge(client, bytes, Long::sum) == 0) {
        usedByClient.remove(client);
      }
    }
  }
}
