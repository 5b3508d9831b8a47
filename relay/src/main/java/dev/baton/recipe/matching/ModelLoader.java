package dev.baton.recipe.matching;

import ai.onnxruntime.OrtException;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the {@link Embedder} in the background on first use, and caches the embeddings of stored
 * wordings. Embeddings are empty while the model is loading or unavailable.
 */
final class ModelLoader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ModelLoader.class);
  private static final long CACHE_BYTES = 18L << 20;

  private final Callable<Embedder> loader;
  private final AtomicBoolean started = new AtomicBoolean();
  private final CompletableFuture<ModelState> outcome = new CompletableFuture<>();
  private final Cache<List<String>, Embedding> embeddings =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .weigher((List<String> words, Embedding embedding) -> embedding.bytes())
          .build();

  /** Blocks closing during an inference, which would crash the process in native code. */
  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  private volatile @Nullable Embedder embedder;

  ModelLoader(Callable<Embedder> loader) {
    this.loader = loader;
  }

  static ModelLoader unavailable(String reason) {
    var model = new ModelLoader(Embedder::new);
    model.started.set(true);
    model.outcome.complete(new ModelState.Unavailable(reason));
    return model;
  }

  CompletableFuture<ModelState> startLoading() {
    if (!started.getAndSet(true)) {
      var thread = new Thread(this::load, "baton-model");
      thread.setDaemon(true);
      thread.start();
    }
    return outcome.copy();
  }

  /** For a task, which is not cached because it can hold private values. */
  Optional<Embedding> embed(List<String> words) {
    if (embedder == null) {
      return Optional.empty();
    }
    lock.readLock().lock();
    try {
      Embedder open = embedder;
      return open == null ? Optional.empty() : Optional.of(open.embed(words));
    } catch (OrtException e) {
      LOG.warn("The embedding model failed ({}); this match goes by words alone.", e.getCode());
      return Optional.empty();
    } finally {
      lock.readLock().unlock();
    }
  }

  Optional<Embedding> embedCached(List<String> words) {
    Embedding known = embeddings.getIfPresent(words);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<Embedding> fresh = embed(words);
    fresh.ifPresent(value -> embeddings.put(words, value));
    return fresh;
  }

  private void load() {
    lock.writeLock().lock();
    try {
      if (!outcome.isDone()) {
        Embedder loaded = loader.call();
        // The first run is slow, and proves that this processor can run the model.
        loaded.embed(List.of("ready"));
        embedder = loaded;
        outcome.complete(new ModelState.Ready());
      }
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      String reason = Throwables.getRootCause(e).toString();
      LOG.warn(
          "The embedding model cannot load, so recipes are matched by words alone: {}", reason);
      outcome.complete(new ModelState.Unavailable(reason));
    } finally {
      lock.writeLock().unlock();
    }
  }

  /** Waits for a load or an inference in progress. */
  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      outcome.obtrudeValue(new ModelState.Unavailable("the relay is stopping"));
      Embedder open = embedder;
      embedder = null;
      if (open != null) {
        open.close();
      }
    } catch (OrtException e) {
      LOG.warn("The embedding model did not close ({}).", e.getCode());
    } finally {
      lock.writeLock().unlock();
    }
  }
}
