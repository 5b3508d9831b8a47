package dev.baton.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;

/**
 * Keeps the heap small. Without JVM flags, which a jar cannot carry, the JVM starts with a 64th of
 * the machine's memory, fills it before collecting, and never returns memory to the system.
 */
public final class HeapTuning {
  private static final String PERIODIC_GC_OPTION = "G1PeriodicGCInterval";
  private static final String PERIODIC_GC_INTERVAL_MS = "60000";

  private HeapTuning() {}

  /** Shrinks the heap to what is needed: now, and after each minute without a collection. */
  public static void keepSmall() {
    System.gc();
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return;
    }
    try {
      var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      if (jvm != null
          && jvm.getVMOption(PERIODIC_GC_OPTION).getOrigin() == VMOption.Origin.DEFAULT) {
        jvm.setVMOption(PERIODIC_GC_OPTION, PERIODIC_GC_INTERVAL_MS);
      }
    } catch (IllegalArgumentException noSuchOption) {
      // Other JVMs lack this option, and keep their defaults.
    }
  }
}
