package dev.baton.web.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  @Test
  void theReserveIsOnlyForClientsThatUseLittle() {
    var budget = new MemoryBudget(800);

    assertThat(budget.newLease("greedy").tryAcquire(701)).isFalse();
    assertThat(budget.newLease("greedy").tryAcquire(700)).isTrue();
    assertThat(budget.newLease("greedy").tryAcquire(1)).isFalse();
    assertThat(budget.newLease("modest").tryAcquire(25)).isTrue();
    assertThat(budget.newLease("modest").tryAcquire(1)).isFalse();
  }

  @Property(seed = "1", tries = 200)
  void leasesNeverExceedTheTotalAndReleasingFreesEverything(
      @ForAll List<@IntRange(min = -200, max = 200) Integer> changes) {
    var budget = new MemoryBudget(800);
    var leases = IntStream.range(0, 12).mapToObj(i -> budget.newLease(i % 8)).toList();
    long[] held = new long[leases.size()];

    for (int i = 0; i < changes.size(); i++) {
      int which = i % leases.size();
      int change = changes.get(i);
      if (change < 0) {
        leases.get(which).release(-change);
        held[which] = Math.max(0, held[which] + change);
      } else if (leases.get(which).tryAcquire(change)) {
        held[which] += change;
      }
      assertThat(Arrays.stream(held).sum()).isLessThanOrEqualTo(800);
    }

    leases.forEach(MemoryBudget.Lease::releaseAll);
    assertThat(budget.newLease("next").tryAcquire(701)).isFalse();
    assertThat(budget.newLease("next").tryAcquire(700)).isTrue();
  }
}
