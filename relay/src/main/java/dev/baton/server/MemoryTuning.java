package dev.baton.server;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.function.IntSupplier;

/**
 * Keeps the resident memory of a relay for a few people small, without JVM flags, which a jar
 * cannot carry. The user's own flags win.
 *
 * <ul>
 *   <li>Once pauses take 1% of the time, G1 grows a small heap halfway to its initial size, a 64th
 *       of the machine's memory, and fills it with garbage. No flag that prevents this can be set
 *       at run time, so a full collection undoes it.
 *   <li>The optimizing compiler takes up to 40 MB while it works, and more processor time than it
 *       saves in the first ten thousand calls, so it is paused.
 *   <li>The C library keeps freed memory until it is trimmed.
 * </ul>
 */
public final class MemoryTuning {
  /** Once more are online, throughput matters more, and the JVM's own choices stand. */
  private static final int MAX_BROWSERS = 10;

  /** With more in use, a full collection takes long and frees little. */
  private static final long MAX_USED_BYTES = 64L << 20;

  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);
  private static final String IDLE_COLLECTION_INTERVAL_MS = "60000";
  private static final String MIN_FREE = "MinHeapFreeRatio";
  private static final String MAX_FREE = "MaxHeapFreeRatio";

  private final HotSpot jvm;
  private final IntSupplier browsers;
  private final Runtime heap = Runtime.getRuntime();

  private MemoryTuning(HotSpot jvm, IntSupplier browsers) {
    this.jvm = jvm;
    this.browsers = browsers;
  }

  public static void start(Relay relay) {
    IntSupplier browsers = relay.services.connections::count;
    var thread =
        new Thread(
            () ->
                HotSpot.find()
                    .ifPresentOrElse(jvm -> new MemoryTuning(jvm, browsers).run(), System::gc),
            "memory");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    if (jvm.hasDefaults("G1PeriodicGCInterval") && jvm.isOn("UseG1GC")) {
      jvm.set("G1PeriodicGCInterval", IDLE_COLLECTION_INTERVAL_MS);
    }
    boolean shrinks =
        jvm.isOn("UseG1GC")
            && jvm.hasDefaults(
                "InitialHeapSize",
                "InitialRAMPercentage",
                "MinHeapSize",
                "NewSize",
                "MaxNewSize",
                "GCTimeRatio",
                MIN_FREE,
                MAX_FREE);
    boolean trims = jvm.hasDefaults("TrimNativeHeapInterval");
    boolean pausesCompiler =
        jvm.hasDefaults(
                "TieredCompilation",
                "TieredStopAtLevel",
                "CompilationMode",
                "CompilerDirectivesFile")
            && jvm.pauseOptimizingCompiler();
    if (!shrinks) {
      System.gc();
    }
    long smallSize = 0;
    while (browsers.getAsInt() <= MAX_BROWSERS) {
      long size = heap.totalMemory();
      smallSize = Math.min(smallSize, size);
      if (shrinks && size > smallSize * 3 / 2 && size - heap.freeMemory() <= MAX_USED_BYTES) {
        smallSize = shrinkHeap();
      }
      trims = trims && jvm.trimNativeHeap();
      if (!awaitCollection()) {
        break;
      }
    }
    if (pausesCompiler) {
      jvm.resumeOptimizingCompiler();
    }
  }

  /** Returns the heap's new size. */
  private long shrinkHeap() {
    String minFree = jvm.set(MIN_FREE, "10");
    String maxFree = jvm.set(MAX_FREE, "50");
    System.gc();
    jvm.set(MAX_FREE, maxFree);
    jvm.set(MIN_FREE, minFree);
    return heap.totalMemory();
  }

  /** Waits for the next collection, or for the interval. False if interrupted. */
  private static boolean awaitCollection() {
    var cleared = new ReferenceQueue<Object>();
    var garbage = new WeakReference<>(new Object(), cleared);
    try {
      cleared.remove(CHECK_INTERVAL.toMillis());
      return true;
    } catch (InterruptedException e) {
      return false;
    } finally {
      Reference.reachabilityFence(garbage);
    }
  }
}
