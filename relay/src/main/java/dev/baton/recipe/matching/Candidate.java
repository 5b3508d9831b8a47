package dev.baton.recipe.matching;

import java.util.List;
import java.util.Map;

/**
 * One wording of a recipe, as input to the matcher.
 *
 * @param id any object, returned in the {@link Ranking}
 * @param wording a template such as "Close the issue {title}", or a title such as "Search pages"
 * @param parameters the recipe's parameters, whether or not the wording names them
 * @param options the fixed choices of those parameters that have any, by name
 */
public record Candidate<K>(
    K id,
    String wording,
    List<String> parameters,
    boolean writes,
    Map<String, List<String>> options) {
  public Candidate(K id, String wording, List<String> parameters, boolean writes) {
    this(id, wording, parameters, writes, Map.of());
  }

  /** A title such as "Search pages" does not say where its query goes. */
  String template() {
    boolean isSearch =
        parameters.size() == 1 && options.isEmpty() && wording.matches("(?i)search [^{]*");
    return isSearch ? wording + " for {" + parameters.get(0) + "}" : wording;
  }
}
