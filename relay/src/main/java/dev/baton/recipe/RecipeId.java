package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.baton.protocol.Id;
import dev.baton.token.Secrets;

/** Identifies a recipe within its workspace, across all its versions. */
public record RecipeId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public RecipeId {}

  public static RecipeId random() {
    return new RecipeId(Secrets.newId("rcp_"));
  }

  @Override
  public String toString() {
    return value;
  }
}
