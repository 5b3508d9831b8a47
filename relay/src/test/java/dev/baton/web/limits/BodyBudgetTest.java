package dev.baton.web.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BodyBudgetTest {
  private static final long KIB = 1024;
  private static final long MIB = KIB * KIB;

  /** What the JVM leaves of -Xmx256m. */
  private final Limits limits = new Limits(0, 0, Duration.ZERO, 0, 247 * MIB);

  private final BodyBudget agents = limits.forAgentsBodies();

  private static boolean stalls(BodyBudget.Charge body, long bytes) {
    return body.hold(bytes) && body.waitForMore();
  }

  private static boolean arrives(BodyBudget.Charge body, long bytes) {
    return stalls(body, bytes) && body.handle(bytes);
  }

  @Test
  void anAgentThatStallsAllItMayLeavesRoomForALargeUpload() {
    assertThat(stalls(agents.chargeTo("slow"), 16 * MIB)).isTrue();
    assertThat(IntStream.range(0, 100).filter(i -> stalls(agents.chargeTo("slow"), MIB)))
        .hasSize(4);

    assertThat(arrives(agents.chargeTo("ada"), 12 * MIB)).isTrue();
  }

  @Test
  void ofTwoLargestBodiesOneIsHandledAtATime() {
    BodyBudget.Charge adas = agents.chargeTo("ada");
    BodyBudget.Charge bobs = agents.chargeTo("bob");
    assertThat(stalls(adas, 16 * MIB) && stalls(bobs, 16 * MIB)).isTrue();

    assertThat(adas.handle(16 * MIB)).isFalse();
    assertThat(bobs.handle(16 * MIB)).isTrue();
    assertThat(arrives(agents.chargeTo("ada"), 16 * MIB)).isFalse();
    bobs.giveBack();
    assertThat(arrives(agents.chargeTo("ada"), 16 * MIB)).isTrue();
  }

  @Test
  void aStrangerWhoStallsInEveryOtherLaneLeavesRoomForAForm() {
    BodyBudget strangers = limits.forStrangersBodies();
    for (RouteClass routeClass : RouteClass.values()) {
      if (routeClass != RouteClass.PAGES && !routeClass.streams() && !routeClass.needsToken()) {
        assertThat(
                IntStream.range(0, 100)
                    .filter(i -> stalls(strangers.chargeTo(routeClass), 17 * KIB)))
            .hasSizeBetween(20, 99);
      }
    }

    assertThat(arrives(strangers.chargeTo(RouteClass.PAGES), 60 * KIB)).isTrue();
  }
}
