package dev.baton.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/** The running JVM's flags and diagnostic commands. */
record HotSpot(HotSpotDiagnosticMXBean flags) {
  private static final Set<VMOption.Origin> CHOSEN_BY_JVM =
      Set.of(VMOption.Origin.DEFAULT, VMOption.Origin.ERGONOMIC);

  /** Empty for another JVM, and for a runtime without the management module. */
  static Optional<HotSpot> find() {
    try {
      return Optional.ofNullable(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class))
          .map(HotSpot::new);
    } catch (IllegalArgumentException | LinkageError absent) {
      return Optional.empty();
    }
  }

  /** Whether the user gave none of these flags. */
  boolean hasDefaults(String... names) {
    for (String name : names) {
      if (option(name).filter(flag -> !CHOSEN_BY_JVM.contains(flag.getOrigin())).isPresent()) {
        return false;
      }
    }
    return true;
  }

  boolean isOn(String name) {
    return option(name).filter(flag -> flag.getValue().equals("true")).isPresent();
  }

  /** Sets a manageable flag, and returns its last value. */
  String set(String name, String value) {
    String last = flags.getVMOption(name).getValue();
    flags.setVMOption(name, value);
    return last;
  }

  private Optional<VMOption> option(String name) {
    try {
      return Optional.of(flags.getVMOption(name));
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  /** Returns the C library's free memory to the system. False if this JVM cannot. */
  boolean trimNativeHeap() {
    return run("systemTrimNativeHeap");
  }

  /**
   * Leaves methods to the quick compiler. One that becomes hot meanwhile is not optimized later
   * either. False if this JVM cannot.
   */
  boolean pauseOptimizingCompiler() {
    try {
      Path directives = Files.createTempFile("baton-", ".json");
      try {
        Files.writeString(directives, "[{match: \"*.*\", c2: {Exclude: true}}]");
        return run("compilerDirectivesAdd", '"' + directives.toString() + '"');
      } finally {
        Files.delete(directives);
      }
    } catch (IOException noTemporaryFolder) {
      return false;
    }
  }

  void resumeOptimizingCompiler() {
    run("compilerDirectivesRemove");
  }

  /** Runs a command of {@code jcmd}, by the name of its JMX operation. */
  private static boolean run(String operation, String... arguments) {
    boolean hasArguments = arguments.length > 0;
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              operation,
              hasArguments ? new Object[] {arguments} : new Object[0],
              hasArguments ? new String[] {String[].class.getName()} : new String[0]);
      return true;
    } catch (JMException | JMRuntimeException unsupported) {
      return false;
    }
  }
}
