package dev.baton.handoff;

import dev.baton.protocol.HandoffId;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** "Tell me when this handoff changes." A listener hears of a change only once it is stored. */
final class HandoffWatch {
  private final Map<HandoffId, Set<Runnable>> listeners = new ConcurrentHashMap<>();

  /** Returns what stops the listening. */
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

  void wakeAll() {
    listeners.keySet().forEach(this::changed);
  }

  void changed(HandoffId id) {
    listeners.getOrDefault(id, Set.of()).forEach(Runnable::run);
  }
}
