package dev.baton.recipe.matching.evaluation;

import java.util.List;
import java.util.Map;

/** Groups of equivalent task templates. Maps a site and template to the group's first one. */
public record Groups(Map<List<String>, String> firsts) {
  public static final Groups NONE = new Groups(Map.of());

  public String of(Example example) {
    return firsts.getOrDefault(List.of(example.site(), example.template()), example.template());
  }
}
