package dev.baton.web.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BodyBudgetTest {
  private static final long KIB = 1024;
  private static final long MIB = KIB * KIB;

  /** The usable heap with -Xmx256m. */
  private final Limits limits = new Limits(0, 0, Duration.ZERO, 0, 247 * MIB);

  private final BodyBudget agents = limits.newAgentBodyBudget();

  private static boolean tryStall(BodyBudget.Charge body, long bytes) {
    return body.tryAdd(bytes) && body.tryWaitForMore();
  }

  private static boolean tryComplete(BodyBudget.Charge body, long bytes) {
    return tryStall(body, bytes) && body.tryStartHandling(bytes);
  }

  @Test
  void anAgentAtItsLimitOfIncompleteBodiesLeavesMemoryForALargeUpload() {
    assertThat(tryStall(agents.newCharge("slow"), 16 * MIB)).isTrue();
    assertThat(IntStream.range(0, 100).filter(i -> tryStall(agents.newCharge("slow"), MIB)))
        .hasSize(4);

    assertThat(tryComplete(agents.newCharge("ada"), 12 * MIB)).isTrue();
  }

  @Test
  void ofTwoLargestBodiesOneIsHandledAtATime() {
    BodyBudget.Charge adas = agents.newCharge("ada");
    BodyBudget.Charge bobs = agents.newCharge("bob");
    assertThat(tryStall(adas, 16 * MIB) && tryStall(bobs, 16 * MIB)).isTrue();

    assertThat(adas.tryStartHandling(16 * MIB)).isFalse();
    assertThat(bobs.tryStartHandling(16 * MIB)).isTrue();
    assertThat(tryComplete(agents.newCharge("ada"), 16 * MIB)).isFalse();
    bobs.release();
    assertThat(tryComplete(agents.newCharge("ada"), 16 * MIB)).isTrue();
  }

  @Test
  void anAddressThatStallsInEveryOtherRouteClassLeavesMemoryForAForm() {
    BodyBudget anonymous = limits.newAnonymousBodyBudget();
    for (RouteClass routeClass : RouteClass.values()) {
      if (routeClass != RouteClass.PAGES
          && !routeClass.streamsFiles()
          && !routeClass.needsToken()) {
        assertThat(
                IntStream.range(0, 100)
                    .filter(i -> tryStall(anonymous.newCharge(routeClass), 17 * KIB)))
            .hasSizeBetween(20, 99);
      }
    }

    assertThat(tryComplete(anonymous.newCharge(RouteClass.PAGES), 60 * KIB)).isTrue();
  }
}
