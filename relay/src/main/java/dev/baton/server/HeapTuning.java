package dev.baton.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;

/**
 * Without flags, which a jar cannot carry, the JVM starts with a 64th of the machine's memory,
 * fills it before collecting, and gives none back.
 */
public final class HeapTuning {
  private static final String COLLECT_WHEN_QUIET = "G1PeriodicGCInterval";
  private static final String QUIET_MS = "60000";

  private HeapTuning() {}

  /** Shrinks the heap to what is needed: now, and after each quiet minute. */
  public static void keepSmall() {
    System.gc();
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return;
    }
    try {
      var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      if (jvm != null
          && jvm.getVMOption(COLLECT_WHEN_QUIET).getOrigin() == VMOption.Origin.DEFAULT) {
        jvm.setVMOption(COLLECT_WHEN_QUIET, QUIET_MS);
      }
    } catch (IllegalArgumentException noSuchOption) {
      // Another make of JVM keeps to its own rules.
    }
  }
}
