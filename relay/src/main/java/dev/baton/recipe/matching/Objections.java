package dev.baton.recipe.matching;

import java.util.List;
import java.util.Optional;

/** The differences that keep a recipe from being served, however similar the task is. */
final class Objections {
  private Objections() {}

  static boolean any(Comparison pair) {
    if (pair.writes) {
      return !pair.isComplete();
    }
    if (pair.exact) {
      return pair.hasDoubtfulValue() || swallowsTheQuestion(pair);
    }
    List<Token> missing = pair.missing().mapToObj(pair.wording::get).toList();
    List<Token> extra = pair.extra().mapToObj(pair.task::get).toList();
    // Embeddings cannot tell "oldest" from "newest", so no word may stand in for another.
    return (!missing.isEmpty() && !extra.isEmpty())
        || missing.stream().anyMatch(Objections::isDecisive)
        || extra.stream().anyMatch(Objections::isDecisive)
        || pair.hasDoubtfulValue()
        || !sharesContent(pair)
        || opensDifferently(pair)
        || directionDiffers(pair)
        || replaces(pair, "my", "all")
        || replaces(pair, "all", "my");
  }

  private static boolean isDecisive(Token word) {
    return word.isSlot() || word.looksLikeValue() || word.role() == Role.NEGATION;
  }

  /** "Show {title}" has none, and so fits only its own words. */
  private static boolean sharesContent(Comparison pair) {
    return pair.explained.stream()
        .mapToObj(pair.task::get)
        .anyMatch(
            t -> t.role() == Role.CONTENT || t.role() == Role.GENERIC || !t.senses().isEmpty());
  }

  /** "What is the {field} of {place}" would otherwise fit most questions. */
  private static boolean swallowsTheQuestion(Comparison pair) {
    return !sharesContent(pair)
        && pair.task
            .positions()
            .anyMatch(t -> !pair.explained.get(t) && pair.task.get(t).role().isPreposition());
  }

  /** A task starts with its verb, or with the thing that it asks for. */
  private static boolean opensDifferently(Comparison pair) {
    Optional<Token> verb =
        pair.task.tokens().stream()
            .filter(word -> word.role() != Role.COURTESY)
            .findFirst()
            .filter(Token::isPlainContent);
    int firstShared =
        pair.wording
            .positions()
            .filter(w -> pair.alignment.isAligned(w) && pair.wording.get(w).role().matters(false))
            .map(w -> pair.alignment.from(w))
            .findFirst()
            .orElse(pair.task.size());
    return pair.extra().anyMatch(t -> t < firstShared)
        || (verb.isPresent()
            && pair.wording.tokens().stream()
                .filter(word -> word.role().matters(false) || word.role() == Role.SHOW)
                .limit(2)
                .noneMatch(word -> word.isSlot() || word.means(verb.get(), true)));
  }

  private static boolean replaces(Comparison pair, String stored, String asked) {
    return pair.wording
            .positions()
            .anyMatch(w -> !pair.found.get(w) && pair.wording.get(w).word().equals(stored))
        && pair.task
            .positions()
            .anyMatch(t -> pair.isFree(t) && pair.task.get(t).word().equals(asked));
  }

  /** Whether a word or a value follows "to" on one side and "from" on the other. */
  private static boolean directionDiffers(Comparison pair) {
    return pair.wording
        .positions()
        .filter(w -> pair.alignment.isAligned(w) && pair.wording.get(w).role() == Role.CONTENT)
        .mapToObj(w -> pair.wording.direction(w) + pair.task.direction(pair.alignment.from(w)))
        .anyMatch(both -> both.equals("tofrom") || both.equals("fromto"));
  }
}
