package dev.baton.recipe.matching;

import java.util.List;

/** The differences that keep a recipe from being served, however similar the task is. */
final class Objections {
  private static final int SHARED_WORDS_PER_DIFFERENCE = 4;

  private Objections() {}

  static boolean any(Comparison pair) {
    if (pair.task.isCut() || pair.doubtful) {
      return true;
    }
    if (pair.writes) {
      return !pair.isComplete();
    }
    if (pair.explained.stream().mapToObj(pair.task::get).noneMatch(Token::isSpecific)) {
      // "What is the {field} of {place}" would otherwise fit most questions.
      return !pair.exact || pair.unexplained().anyMatch(word -> word.role().isPreposition());
    }
    List<Token> missing = pair.missing().mapToObj(pair.wording::get).toList();
    List<Token> extra = pair.extra().mapToObj(pair.task::get).toList();
    // Embeddings cannot tell "oldest" from "newest", so no word may stand in for another.
    return (!missing.isEmpty() && !extra.isEmpty())
        || pair.differences() * SHARED_WORDS_PER_DIFFERENCE > pair.sharedWords()
        || missing.stream().anyMatch(Objections::isDecisive)
        || extra.stream().anyMatch(word -> isDecisive(word) || pair.isOption(word))
        || opensDifferently(pair)
        || directionDiffers(pair)
        || replaces(pair, "my", "all")
        || replaces(pair, "all", "my");
  }

  private static boolean isDecisive(Token word) {
    return word.isSlot() || word.looksLikeValue() || word.role() == Role.NEGATION;
  }

  /** A task starts with its verb, or with the thing that it asks for. */
  private static boolean opensDifferently(Comparison pair) {
    var words = pair.task.positions().filter(t -> pair.task.get(t).role().matters(false));
    return words.limit(1).anyMatch(first -> pair.extra().anyMatch(t -> t == first));
  }

  private static boolean replaces(Comparison pair, String stored, String asked) {
    return pair.wording.shape().contains(stored)
        && !pair.task.shape().contains(stored)
        && pair.unexplained().anyMatch(word -> word.word().equals(asked));
  }

  /** Whether a word or a value follows "to" on one side and "from" on the other. */
  private static boolean directionDiffers(Comparison pair) {
    return pair.aligned()
        .filter(w -> pair.wording.get(w).role().matters(false))
        .mapToObj(w -> pair.wording.direction(w) + pair.task.direction(pair.spans.get(w).from()))
        .anyMatch(both -> both.equals("tofrom") || both.equals("fromto"));
  }
}
