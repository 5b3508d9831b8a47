package dev.baton.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class HotSpotTest {
  private final HotSpot jvm = HotSpot.find().orElseThrow();

  @Test
  void aFlagThatWasSetIsNoDefault() {
    String flag = "HeapDumpGzipLevel";
    assertThat(jvm.hasDefaults(flag, "NoSuchFlag")).isTrue();

    assertThat(jvm.set(flag, "0")).isEqualTo("0");

    assertThat(jvm.hasDefaults("NoSuchFlag", flag)).isFalse();
  }

  @Test
  void theOptimizingCompilerIsPausedAndResumed() throws JMException {
    assertThat(jvm.pauseOptimizingCompiler()).isTrue();
    String paused = directives();
    jvm.resumeOptimizingCompiler();

    assertThat(paused).contains("Exclude:true");
    assertThat(directives()).doesNotContain("Exclude:true");
  }

  private static String directives() throws JMException {
    var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(commands, "compilerDirectivesPrint", null, null);
  }
}
