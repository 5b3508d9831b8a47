package dev.baton.audit;

import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/**
 * Stops the trail from growing on a disk that is nearly full: new entries take the place of the
 * oldest. No more go than that needs, since something else may have filled the disk.
 */
final class LowDiskTrimmer {
  static final long MIN_FREE_BYTES = 64L << 20;

  /** The newest entries stay, whatever the disk. */
  static final int MIN_ENTRIES = 10_000;

  /** More than a batch of the largest entries takes. */
  private static final long BATCH_BYTES = 2L << 20;

  private final AuditStore store;
  private final LongSupplier freeBytes;
  private boolean warned;

  LowDiskTrimmer(AuditStore store, LongSupplier freeBytes) {
    this.store = store;
    this.freeBytes = freeBytes;
  }

  /** Makes room for one batch. Returns how many entries went. */
  int makeRoom() {
    if (freeBytes.getAsLong() >= MIN_FREE_BYTES) {
      warned = false;
      return 0;
    }
    int dropped = 0;
    while (store.reusableBytes() < BATCH_BYTES) {
      int step = store.deleteOldest(Audit.BATCH_SIZE, MIN_ENTRIES);
      if (step == 0) {
        break;
      }
      dropped += step;
    }
    if (dropped > 0 && !warned) {
      warned = true;
      LoggerFactory.getLogger(Audit.class)
          .warn("The disk is nearly full, so the audit trail drops its oldest entries.");
    }
    return dropped;
  }
}
