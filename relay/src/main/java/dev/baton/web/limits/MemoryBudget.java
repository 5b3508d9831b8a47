package dev.baton.web.limits;

import java.util.HashMap;
import java.util.Map;

/**
 * A part of the heap that clients share. Its last eighth is kept for those who hold little, so that
 * the greedy run out first.
 */
public final class MemoryBudget {
  private final long total;
  private final long reserve;
  private final Map<Object, Long> held = new HashMap<>();
  private long used;

  public MemoryBudget(long total) {
    this.total = total;
    this.reserve = total / 8;
  }

  /** An empty lease. All those of one holder count together. */
  public Lease leaseTo(Object holder) {
    return new Lease(holder);
  }

  /** What one request or socket holds. */
  public final class Lease {
    private final Object holder;
    private long size;

    private Lease(Object holder) {
      this.holder = holder;
    }

    /** False, and nothing is taken, if there is no room. */
    public boolean take(long bytes) {
      synchronized (MemoryBudget.this) {
        boolean modest = held.getOrDefault(holder, 0L) + bytes <= reserve / 4;
        if (used + bytes > (modest ? total : total - reserve)) {
          return false;
        }
        change(bytes);
        return true;
      }
    }

    public void giveBack(long bytes) {
      synchronized (MemoryBudget.this) {
        change(-Math.min(bytes, size));
      }
    }

    public void giveBackAll() {
      giveBack(Long.MAX_VALUE);
    }

    private void change(long bytes) {
      size += bytes;
      used += bytes;
      if (held.merge(holder, bytes, Long::sum) == 0) {
        held.remove(holder);
      }
    }
  }
}
