package dev.baton.recipe.matching;

/** Whether matching has its embedding model. Without it, matching goes by words alone. */
public sealed interface ModelState {
  record Loading() implements ModelState {}

  record Ready() implements ModelState {}

  record Unavailable(String reason) implements ModelState {}
}
