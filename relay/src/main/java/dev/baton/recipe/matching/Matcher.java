package dev.baton.recipe.matching;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Ranks recipes by how well they match a task. Thread-safe; the relay has one instance. */
public final class Matcher implements AutoCloseable {
  private static final int CACHED_CHARACTERS = 200_000;

  private final ModelLoader model;
  private final LoadingCache<String, Phrase> wordings =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .weigher((String wording, Phrase parsed) -> 20 + wording.length())
          .build(CacheLoader.from(Tokenizer::wording));

  Matcher(ModelLoader model) {
    this.model = model;
  }

  /** The model is not loaded until {@link #model} is first called. */
  public static Matcher withModel() {
    return new Matcher(new ModelLoader(Embedder::new));
  }

  /** Matches by words alone, as on a platform where the model cannot load. */
  public static Matcher withoutModel(String reason) {
    Matcher matcher = withModel();
    matcher.model.stop(reason);
    return matcher;
  }

  /** Starts loading the model on the first call. Completes once it is ready or unavailable. */
  public CompletableFuture<ModelState> model() {
    return model.startLoading();
  }

  /**
   * Ranks one site's candidates. Never waits for the model: it is used if it is ready. The host
   * lets the matcher recognise that "on Wikipedia" is not part of a query.
   */
  public <K> Ranking<K> rank(String task, String host, List<Candidate<K>> candidates) {
    return this.<K>ranker(task, host).rank(candidates);
  }

  /** For ranking several lists for one task. */
  public <K> Ranker<K> ranker(String task, String host) {
    return new Ranker<>(task, host, model, wordings::getUnchecked);
  }

  @Override
  public void close() {
    model.stop("the relay is stopping");
  }
}
