package dev.baton.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class HeapGrowthTest {
  private static final long MB = 1 << 20;
  private static final long SECOND = 1_000_000_000;

  private final HeapGrowth growth = new HeapGrowth();

  @Test
  void aSmallHeapIsShrunkAtFirstAndThenOnlyOnceItHasGrownByHalf() {
    assertThat(growth.needsShrinking(48 * MB, 0)).isTrue();
    growth.shrankTo(40 * MB, 0);

    assertThat(growth.needsShrinking(60 * MB, 3600 * SECOND)).isFalse();
    assertThat(growth.needsShrinking(64 * MB, 3600 * SECOND)).isTrue();
  }

  @Test
  void aHeapThatStaysLargeIsTriedEverMoreRarely() {
    var tries = new ArrayList<Integer>();
    for (int second = 0; second < 60; second++) {
      if (growth.needsShrinking(200 * MB, second * SECOND)) {
        growth.shrankTo(200 * MB, second * SECOND);
        tries.add(second);
      }
    }

    assertThat(tries).containsExactly(0, 1, 3, 7, 15, 31);
  }
}
