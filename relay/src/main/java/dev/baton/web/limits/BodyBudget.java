package dev.baton.web.limits;

import java.util.HashMap;
import java.util.Map;

/**
 * The heap for requests' bodies. One that is on its way is charged only for what has come, and each
 * holder may keep only so much waiting. So whoever stalls leaves room for the others.
 */
final class BodyBudget {
  private static final long MIB = 1024 * 1024;

  private final MemoryBudget memory;
  private final long mostWaiting;
  private final Map<Object, Long> waitingByHolder = new HashMap<>();

  BodyBudget(long total, long mostWaiting) {
    this.memory = new MemoryBudget(total);
    this.mostWaiting = mostWaiting;
  }

  /**
   * The most heap that handling a body takes, beyond the body. Text is copied several times on its
   * way to a tool, and a tree of small values is far larger than its text, up to the parser's limit
   * on tokens.
   */
  private static long costOfHandling(long length) {
    return 5 * length + Math.min(40 * length, 6 * MIB);
  }

  Charge chargeTo(Object holder) {
    return new Charge(holder);
  }

  /** What one body holds. A step that finds no room returns false, and gives everything back. */
  final class Charge {
    private final Object holder;
    private final MemoryBudget.Lease lease;
    private long held;
    private long waiting;

    private Charge(Object holder) {
      this.holder = holder;
      this.lease = memory.leaseTo(holder);
    }

    boolean hold(long bytes) {
      synchronized (BodyBudget.this) {
        held += bytes;
        return keepIf(lease.take(bytes));
      }
    }

    boolean waitForMore() {
      synchronized (BodyBudget.this) {
        return keepIf(countAsWaiting(held) <= mostWaiting);
      }
    }

    boolean handle(long length) {
      synchronized (BodyBudget.this) {
        countAsWaiting(0);
        return hold(costOfHandling(length));
      }
    }

    void giveBack() {
      synchronized (BodyBudget.this) {
        countAsWaiting(0);
        held = 0;
        lease.giveBackAll();
      }
    }

    /** Gives back in the same step, so that of two bodies that crowd each other one gets in. */
    private boolean keepIf(boolean fits) {
      if (!fits) {
        giveBack();
      }
      return fits;
    }

    /** Returns all that the holder has waiting. */
    private long countAsWaiting(long bytes) {
      long all = waitingByHolder.merge(holder, bytes - waiting, Long::sum);
      waitingByHolder.remove(holder, 0L);
      waiting = bytes;
      return all;
    }
  }
}
