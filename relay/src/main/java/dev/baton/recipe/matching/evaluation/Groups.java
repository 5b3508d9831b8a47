package dev.baton.recipe.matching.evaluation;

import java.util.List;
import java.util.Map;

/**
 * Groups of task templates that mean the same. Maps a site and a template to the first template of
 * its group.
 */
public record Groups(Map<List<String>, String> firsts) {
  public static final Groups NONE = new Groups(Map.of());

  public String of(Example example) {
    return firsts.getOrDefault(List.of(example.site(), example.template()), example.template());
  }
}
