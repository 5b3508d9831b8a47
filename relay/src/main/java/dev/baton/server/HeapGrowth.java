package dev.baton.server;

import java.time.Duration;

/**
 * Decides from the heap's size when to shrink it. The bytes in use cannot tell, since they include
 * garbage.
 */
final class HeapGrowth {
  private static final long SMALL_BYTES = 64L << 20;
  private static final long FIRST_RETRY_NANOS = Duration.ofSeconds(1).toNanos();

  private long leastBytes;
  private long shrankAtNanos;
  private long retryNanos;

  /**
   * True once the heap has grown by half. A heap that stayed large is tried again at doubling
   * intervals, since its data may have been temporary.
   */
  boolean needsShrinking(long bytes, long nowNanos) {
    leastBytes = Math.min(leastBytes, bytes);
    return bytes > leastBytes * 3 / 2
        || (leastBytes > SMALL_BYTES && nowNanos - shrankAtNanos >= retryNanos);
  }

  void shrankTo(long bytes, long nowNanos) {
    long waited = nowNanos - shrankAtNanos;
    if (bytes <= SMALL_BYTES) {
      retryNanos = 0;
    } else if (retryNanos == 0 || waited >= retryNanos) {
      retryNanos = Math.max(FIRST_RETRY_NANOS, 2 * retryNanos);
    }
    leastBytes = bytes;
    shrankAtNanos = nowNanos;
  }
}
