package dev.baton.recipe.matching;

import java.util.List;

/**
 * One wording of a recipe, as input to the matcher.
 *
 * @param id any object, returned in the {@link Match}
 * @param wording a template such as "Close the issue {title}", or a title such as "Search pages"
 * @param parameters the recipe's parameters, whether or not the wording names them
 */
public record Candidate<K>(K id, String wording, List<String> parameters, boolean writes) {
  public Candidate {
    parameters = List.copyOf(parameters);
  }
}
