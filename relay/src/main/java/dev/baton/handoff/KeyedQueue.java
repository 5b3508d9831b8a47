package dev.baton.handoff;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs the steps that share a key one after another, without holding a thread. */
final class KeyedQueue<K> {
  private final Map<K, CompletableFuture<Void>> last = new ConcurrentHashMap<>();

  <T> CompletableFuture<T> submit(K key, Supplier<CompletableFuture<T>> step) {
    var finished = new CompletableFuture<Void>();
    CompletableFuture<Void> previous =
        requireNonNullElse(last.put(key, finished), completedFuture(null));
    return previous
        .thenCompose(ignored -> step.get())
        .whenComplete(
            (result, error) -> {
              last.remove(key, finished);
              finished.complete(null);
            });
  }
}
