package dev.baton.recipe.matching.evaluation;

import java.util.ArrayList;
import java.util.List;

/**
 * One task, asked of one split's recipes.
 *
 * @param group the id of the recipes that are right for it
 */
public record Trial(Kind kind, String task, String group, Split split) {
  /** How the task's text relates to its template. */
  public enum Kind {
    SAME,
    REWORDED,
    PARAPHRASE
  }

  public static List<Trial> all(
      List<Example> tasks, List<Example> paraphrases, Groups groups, int splits) {
    var trials = new ArrayList<Trial>();
    for (Split split : Split.of(tasks, groups, splits)) {
      for (Example example : split.asked()) {
        trials.add(new Trial(Kind.SAME, example.intent(), groups.of(example), split));
        if (!example.reworded().isBlank()) {
          trials.add(new Trial(Kind.REWORDED, example.reworded(), groups.of(example), split));
        }
      }
      for (Example example : paraphrases) {
        if (example.site().equals(split.site())) {
          trials.add(new Trial(Kind.PARAPHRASE, example.intent(), groups.of(example), split));
        }
      }
    }
    return trials;
  }

  public boolean isPresent() {
    return split.hasRecipeFor(group);
  }
}
