package dev.baton.recipe.matching;

import ai.onnxruntime.OrtException;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the {@link Embedder} in the background on first use, and caches the embeddings of stored
 * wordings. Embeddings are empty while the model is loading or unavailable. Loading, inference and
 * closing exclude each other: closing during an inference would crash the process in native code.
 */
final class ModelLoader {
  private static final Logger LOG = LoggerFactory.getLogger(ModelLoader.class);
  private static final int CACHED_WORDINGS = 8_000;

  private final Callable<Embedder> loader;
  private final AtomicBoolean started = new AtomicBoolean();
  private final CompletableFuture<ModelState> outcome = new CompletableFuture<>();
  private final Cache<String, float[]> embeddings =
      CacheBuilder.newBuilder().maximumSize(CACHED_WORDINGS).build();
  private volatile @Nullable Embedder embedder;

  ModelLoader(Callable<Embedder> loader) {
    this.loader = loader;
  }

  CompletableFuture<ModelState> startLoading() {
    if (!outcome.isDone() && !started.getAndSet(true)) {
      var thread = new Thread(this::load, "baton-model");
      thread.setDaemon(true);
      thread.start();
    }
    return outcome.copy();
  }

  /** For a task, which is not cached because it can hold private values. */
  float[] embed(String text) {
    return embedder == null ? new float[0] : infer(text);
  }

  float[] embedCached(String text) {
    float[] known = embeddings.getIfPresent(text);
    float[] embedding = known == null || known.length == 0 ? embed(text) : known;
    embeddings.put(text, embedding);
    return embedding;
  }

  private synchronized float[] infer(String text) {
    try {
      return embedder == null ? new float[0] : embedder.embed(text);
    } catch (OrtException e) {
      LOG.warn("The embedding model failed ({}); this match goes by words alone.", e.getCode());
      return new float[0];
    }
  }

  private synchronized void load() {
    try {
      if (!outcome.isDone()) {
        Embedder loaded = loader.call();
        // The first run is slow, and proves that this processor can run the model.
        loaded.embed("ready");
        embedder = loaded;
        outcome.complete(new ModelState.Ready());
      }
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      String reason = Throwables.getRootCause(e).toString();
      LOG.warn(
          "The embedding model cannot load, so recipes are matched by words alone: {}", reason);
      outcome.complete(new ModelState.Unavailable(reason));
    }
  }

  /** Waits for a load or an inference in progress. Afterwards the model never loads. */
  synchronized void stop(String reason) {
    outcome.obtrudeValue(new ModelState.Unavailable(reason));
    try {
      if (embedder != null) {
        embedder.close();
      }
    } catch (OrtException e) {
      LOG.warn("The embedding model did not close ({}).", e.getCode());
    }
    embedder = null;
  }
}
