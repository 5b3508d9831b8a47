package dev.baton.handoff;

import com.google.common.base.Ascii;
import dev.baton.protocol.HandoffId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listeners for handoff state changes. A wait is woken only after a change is stored. */
final class HandoffListeners {
  private static final Logger LOG = LoggerFactory.getLogger(HandoffListeners.class);

  private final List<Consumer<Handoff>> globalListeners = new CopyOnWriteArrayList<>();
  private final Map<HandoffId, Set<Runnable>> listeners = new ConcurrentHashMap<>();

  /** Returns a function that removes the listener. */
  Runnable listen(HandoffId id, Runnable listener) {
    listeners.compute(
        id,
        (key, present) -> {
          Set<Runnable> set = present == null ? ConcurrentHashMap.newKeySet() : present;
          set.add(listener);
          return set;
        });
    return () ->
        listeners.computeIfPresent(
            id, (key, set) -> set.remove(listener) && set.isEmpty() ? null : set);
  }

  void listenToAll(Consumer<Handoff> listener) {
    globalListeners.add(listener);
  }

  void notifyInTransaction(Handoff handoff) {
    globalListeners.forEach(listener -> listener.accept(handoff));
  }

  void notifyAfterCommit(Handoff handoff) {
    LOG.info("Handoff {} is {}", handoff.id(), Ascii.toLowerCase(handoff.state().name()));
    notifyWaiters(handoff.id());
  }

  void notifyAllWaiters() {
    listeners.keySet().forEach(this::notifyWaiters);
  }

  void notifyWaiters(HandoffId id) {
    listeners.getOrDefault(id, Set.of()).forEach(Runnable::run);
  }
}
