package dev.baton.audit;

import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/**
 * Stops the audit trail from growing on a nearly full disk by deleting its oldest entries. Deletes
 * only enough for the new entries, since something else may have filled the disk.
 */
final class LowDiskTrimmer {
  static final long MIN_FREE_BYTES = 64L << 20;

  /** This many of the newest entries are never deleted. */
  static final int MIN_ENTRIES = 10_000;

  /** An upper bound on the size of one batch. */
  private static final long BATCH_BYTES = 2L << 20;

  private final AuditStore store;
  private final LongSupplier freeBytes;
  private boolean warned;

  LowDiskTrimmer(AuditStore store, LongSupplier freeBytes) {
    this.store = store;
    this.freeBytes = freeBytes;
  }

  /** Makes room for one batch. Returns how many entries were deleted. */
  int makeRoom() {
    if (freeBytes.getAsLong() >= MIN_FREE_BYTES) {
      warned = false;
      return 0;
    }
    int dropped = 0;
    while (store.reusableBytes() < BATCH_BYTES) {
      int deleted = store.deleteOldest(Audit.BATCH_SIZE, MIN_ENTRIES);
      if (deleted == 0) {
        break;
      }
      dropped += deleted;
    }
    if (dropped > 0 && !warned) {
      warned = true;
      LoggerFactory.getLogger(Audit.class)
          .warn("The disk is nearly full, so the audit trail drops its oldest entries.");
    }
    return dropped;
  }
}
