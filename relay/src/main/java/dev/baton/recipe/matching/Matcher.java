package dev.baton.recipe.matching;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Ranks recipes by how well they match a task. Thread-safe; the relay has one instance. */
public final class Matcher implements AutoCloseable {
  private static final int CACHED_CHARACTERS = 200_000;

  private record CacheKey(
      String wording, List<String> parameters, Map<String, List<String>> options) {}

  private final ModelLoader model;
  private final LoadingCache<CacheKey, ParsedWording> wordings =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .weigher((CacheKey key, ParsedWording parsed) -> 20 + key.wording().length())
          .build(
              CacheLoader.from(key -> ParsedWording.of(key.wording, key.parameters, key.options)));

  Matcher(ModelLoader model) {
    this.model = model;
  }

  /** The model is not loaded until {@link #model} is first called. */
  public static Matcher withModel() {
    return new Matcher(new ModelLoader(Embedder::new));
  }

  /** Matches by words alone, as on a platform where the model cannot load. */
  public static Matcher withoutModel(String reason) {
    return new Matcher(ModelLoader.unavailable(reason));
  }

  /** Starts loading the model on the first call. Completes once it is ready or unavailable. */
  public CompletableFuture<ModelState> model() {
    return model.startLoading();
  }

  /** Ranks one site's candidates. Never waits for the model: it is used if it is ready. */
  public <K> Ranking<K> rank(String task, List<Candidate<K>> candidates) {
    return rank(task, "", candidates);
  }

  /** The host lets the matcher recognise that "on Wikipedia" is not part of a query. */
  public <K> Ranking<K> rank(String task, String host, List<Candidate<K>> candidates) {
    return ranker(task, host).rank(candidates);
  }

  /** For ranking several lists for one task. */
  public Ranker ranker(String task, String host) {
    return new Ranker(task, host, model, this::parsed);
  }

  @Override
  public void close() {
    model.close();
  }

  private ParsedWording parsed(Candidate<?> candidate) {
    return wordings.getUnchecked(
        new CacheKey(candidate.wording(), candidate.parameters(), candidate.options()));
  }
}
