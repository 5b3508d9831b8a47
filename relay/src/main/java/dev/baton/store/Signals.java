package dev.baton.store;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * The listeners for other processes' signals. They are called one at a time, on a thread for that.
 */
public final class Signals {
  private record Listener(Signal signal, Consumer<String> onKey) {}

  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> catchUps = new CopyOnWriteArrayList<>();

  public void listen(Signal signal, Consumer<String> onKey) {
    listeners.add(new Listener(signal, onKey));
  }

  /**
   * Signals are lost while the database cannot be reached. {@code catchUp} runs when it is back,
   * and must read what they would have said.
   */
  public void onReconnect(Runnable catchUp) {
    catchUps.add(catchUp);
  }

  void deliver(Signal signal, String key) {
    listeners.stream()
        .filter(listener -> listener.signal == signal)
        .forEach(listener -> listener.onKey.accept(key));
  }

  void catchUp() {
    catchUps.forEach(Runnable::run);
  }
}
