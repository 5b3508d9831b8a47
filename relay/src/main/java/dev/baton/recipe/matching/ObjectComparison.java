package dev.baton.recipe.matching;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Detects a task that acts on a different object than the recipe does. */
final class ObjectComparison {
  private ObjectComparison() {}

  static boolean differ(Alignment alignment) {
    if (alignment.verbatim()) {
      return false;
    }
    Set<Integer> unexplained = alignment.unexplained().boxed().collect(Collectors.toSet());
    return lacksMostWords(alignment)
        || changesConstant(alignment, unexplained)
        || replacesWord(alignment, unexplained)
        || narrowsObject(alignment, unexplained)
        || hasOtherObject(alignment, unexplained);
  }

  /** The check for read-only recipes: one word replaces another between the same neighbours. */
  static boolean differInKind(Alignment alignment) {
    List<Integer> anchors = alignment.anchors();
    return alignment
        .missing()
        .filter(word -> word > 0 && word + 1 < anchors.size() && alignment.isFound(word - 1))
        .filter(word -> anchors.get(word + 1) == anchors.get(word - 1) + 2)
        .filter(word -> !alignment.wording().isGeneric(word))
        .map(word -> anchors.get(word - 1) + 1)
        .anyMatch(
            at -> isPlain(alignment.task(), at) && alignment.unexplained().anyMatch(i -> i == at));
  }

  private static boolean lacksMostWords(Alignment alignment) {
    Phrase wording = alignment.wording();
    long objectWords =
        wording.positions().filter(at -> wording.isContent(at) && !wording.isVerb(at)).count();
    long missing =
        alignment
            .missing()
            .filter(at -> !wording.isVerb(at) && !labelsValue(alignment, at))
            .count();
    return missing > 0 && 2 * missing >= objectWords;
  }

  /**
   * Whether the wording's word only labels a value, and so may be omitted: "repository" in "in the
   * repository {repository}".
   */
  static boolean labelsValue(Alignment alignment, int word) {
    Phrase wording = alignment.wording();
    return alignment.fillings().stream()
        .filter(filling -> Math.abs(filling.slot().position() - word) == 1)
        .filter(
            filling -> wording.isLabel(word) || SlotFit.isNameWord(filling.slot(), wording, word))
        .map(Alignment.Filling::span)
        .anyMatch(
            span ->
                (alignment.task().get(span.from()).looksLikeValue()
                        || (span.from() > 0
                            && alignment
                                .task()
                                .get(span.from() - 1)
                                .is(FunctionWordRole.PREPOSITION)))
                    && alignment
                        .unexplained()
                        .noneMatch(at -> at == span.from() - 1 || at == span.to()));
  }

  /** A number or name in the wording is hard-coded in the steps, so the task must keep it. */
  private static boolean changesConstant(Alignment alignment, Set<Integer> unexplained) {
    boolean hasOtherValue =
        unexplained.stream().anyMatch(at -> alignment.task().get(at).looksLikeValue());
    return alignment
        .missing()
        .mapToObj(alignment.wording()::get)
        .anyMatch(
            token -> token.form() == Token.Form.CODE || (hasOtherValue && token.looksLikeValue()));
  }

  /**
   * Detects "the billing address" for "the delivery address", or "absent" for "present". No list
   * has every opposite, so if a word is missing, any plain word that may replace it is assumed to
   * be an opposite.
   */
  private static boolean replacesWord(Alignment alignment, Set<Integer> unexplained) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    boolean missing =
        alignment
            .missing()
            .anyMatch(
                word ->
                    !wording.isVerb(word)
                        && !wording.isGeneric(word)
                        && !labelsValue(alignment, word));
    return missing
        && (unexplained.stream().anyMatch(at -> mayChangeObject(alignment, at))
            || alignment.fillings().stream()
                .map(Alignment.Filling::span)
                .filter(span -> span.to() - span.from() > 1)
                .anyMatch(span -> isPlain(task, span.from()) || isPlain(task, span.to() - 1)));
  }

  /** Detects "delete the old messages" or "the drafts of the messages" for "the messages". */
  private static boolean narrowsObject(Alignment alignment, Set<Integer> unexplained) {
    Phrase task = alignment.task();
    for (int at : unexplained) {
      int next = at + 1;
      if (next < task.size() && task.get(next).word().equals("of")) {
        do {
          next++;
        } while (next < task.size() && task.get(next).is(FunctionWordRole.DETERMINER));
      }
      if (mayChangeObject(alignment, at)
          && alignment.anchors().contains(next)
          && !task.isVerb(next)
          && !task.get(next).afterPause()) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayChangeObject(Alignment alignment, int at) {
    return isPlain(alignment.task(), at) && alignment.isInMatchedSentence(at);
  }

  private static boolean isPlain(Phrase task, int at) {
    return !task.get(at).looksLikeValue() && !task.isGeneric(at) && !task.isVerb(at);
  }

  /** Detects another direct object: "delete the comment on the issue" for "delete the issue". */
  private static boolean hasOtherObject(Alignment alignment, Set<Integer> unexplained) {
    Phrase task = alignment.task();
    int stored = headOfObject(alignment.wording());
    int asked = headOfObject(task);
    return stored >= 0
        && asked >= 0
        && alignment.anchors().get(stored) != asked
        && (unexplained.contains(asked)
            || (!alignment.isFound(stored)
                && !alignment.isValue(asked)
                && !alignment.anchors().contains(asked)));
  }

  /** The position of the last plain word in the object of the first verb that writes, or -1. */
  private static int headOfObject(Phrase phrase) {
    int at =
        phrase.clauses.stream()
            .filter(Clause::mayWrite)
            .mapToInt(clause -> clause.position() + 1)
            .findFirst()
            .orElse(phrase.size());
    while (at < phrase.size()
        && (phrase.get(at).is(FunctionWordRole.DETERMINER) || phrase.isVerb(at))) {
      at++;
    }
    int head = -1;
    while (at < phrase.size() && phrase.isContent(at) && !phrase.get(at).looksLikeValue()) {
      head = at++;
    }
    return head;
  }
}
