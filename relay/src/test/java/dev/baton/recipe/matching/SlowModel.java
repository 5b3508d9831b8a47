package dev.baton.recipe.matching;

import dev.baton.fixture.Wait;
import java.util.concurrent.CompletableFuture;

/** The real model, whose loading blocks until the test releases it. */
public final class SlowModel {
  private final CompletableFuture<Void> read = new CompletableFuture<>();

  public Matcher matcher() {
    return new Matcher(
        new ModelLoader(
            () -> {
              Wait.of(read);
              return new Embedder();
            }));
  }

  public void letLoad() {
    read.complete(null);
  }
}
