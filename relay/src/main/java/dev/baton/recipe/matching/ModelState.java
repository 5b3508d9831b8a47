package dev.baton.recipe.matching;

/** The state of the embedding model. Without the model, matching uses words alone. */
public sealed interface ModelState {
  record Loading() implements ModelState {}

  record Ready() implements ModelState {}

  record Unavailable(String reason) implements ModelState {}
}
