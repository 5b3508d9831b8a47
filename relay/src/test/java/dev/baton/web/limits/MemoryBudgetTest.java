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
  void theGreedyRunOutWhileTheModestStillFindRoom() {
    var budget = new MemoryBudget(800);

    assertThat(budget.leaseTo("greedy").take(701)).isFalse();
    assertThat(budget.leaseTo("greedy").take(700)).isTrue();
    assertThat(budget.leaseTo("greedy").take(1)).isFalse();
    assertThat(budget.leaseTo("modest").take(25)).isTrue();
    assertThat(budget.leaseTo("modest").take(1)).isFalse();
  }

  @Property(seed = "1", tries = 200)
  void neverMoreThanTheTotalIsOutAndAllOfItComesBack(
      @ForAll List<@IntRange(min = -200, max = 200) Integer> changes) {
    var budget = new MemoryBudget(800);
    var leases = IntStream.range(0, 12).mapToObj(i -> budget.leaseTo(i % 8)).toList();
    long[] held = new long[leases.size()];

    for (int i = 0; i < changes.size(); i++) {
      int which = i % leases.size();
      int change = changes.get(i);
      if (change < 0) {
        leases.get(which).giveBack(-change);
        held[which] = Math.max(0, held[which] + change);
      } else if (leases.get(which).take(change)) {
        held[which] += change;
      }
      assertThat(Arrays.stream(held).sum()).isLessThanOrEqualTo(800);
    }

    leases.forEach(MemoryBudget.Lease::giveBackAll);
    assertThat(budget.leaseTo("next").take(701)).isFalse();
    assertThat(budget.leaseTo("next").take(700)).isTrue();
  }
}
