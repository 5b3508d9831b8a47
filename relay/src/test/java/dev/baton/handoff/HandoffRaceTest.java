package dev.baton.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.TestDatabase;
import dev.baton.fixture.Wait;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

/** Two stores, each with its own connections, end the same handoff at the same moment. */
class HandoffRaceTest extends HandoffFixture {
  private final List<HandoffState> announced = new CopyOnWriteArrayList<>();

  @Test
  void exactlyOneOfDoneAndCancelWinsAndIsAnnounced() {
    try (var other = TestDatabase.open(relay.data)) {
      HandoffStore first = storeOn(relay.database());
      HandoffStore second = storeOn(other);
      for (int round = 0; round < 20; round++) {
        var id = new HandoffId(newHandoff());
        assertThat(first.move(id, HandoffMove.OPEN)).isTrue();
        announced.clear();
        var start = new Phaser(2);

        var done = moveOnNewThread(first, id, HandoffMove.DONE, start);
        var cancel = moveOnNewThread(second, id, HandoffMove.CANCEL, start);

        assertThat(List.of(Wait.of(done), Wait.of(cancel))).containsExactlyInAnyOrder(true, false);
        HandoffState winner = Wait.of(done) ? HandoffState.DONE : HandoffState.CANCELLED;
        assertThat(first.get(id).state()).isEqualTo(winner);
        assertThat(announced).containsExactly(winner);
      }
    }
  }

  private HandoffStore storeOn(Database database) {
    var address = new RelayAddress(WebUrl.parse(relay.url()), Set.of(), 0);
    var store = new HandoffStore(database, relay.cluster(), address, relay.clock);
    store.listen(handoff -> announced.add(handoff.state()));
    return store;
  }

  private static CompletableFuture<Boolean> moveOnNewThread(
      HandoffStore store, HandoffId id, HandoffMove move, Phaser start) {
    return CompletableFuture.supplyAsync(
        () -> {
          start.arriveAndAwaitAdvance();
          return store.move(id, move);
        },
        task -> new Thread(task).start());
  }
}
