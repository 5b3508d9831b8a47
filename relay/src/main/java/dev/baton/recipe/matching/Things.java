package dev.baton.recipe.matching;

import java.util.Set;
import java.util.stream.Collectors;

/** Compares what a task would change with what a recipe changes. */
final class Things {
  private Things() {}

  static boolean differ(Alignment alignment) {
    if (alignment.verbatim()) {
      return false;
    }
    Set<Integer> unexplained = alignment.unexplained().boxed().collect(Collectors.toSet());
    return lacksMostWords(alignment)
        || changesConstant(alignment, unexplained)
        || replacesWord(alignment, unexplained)
        || hasOtherObject(alignment, unexplained);
  }

  private static boolean lacksMostWords(Alignment alignment) {
    Phrase wording = alignment.wording();
    long things =
        wording.positions().filter(at -> wording.isContent(at) && !wording.isVerb(at)).count();
    long missing =
        alignment
            .missing()
            .filter(at -> !wording.isVerb(at) && !labelsValue(alignment, at))
            .count();
    return missing > 0 && 2 * missing >= things;
  }

  /** "Repository" may be left out of "in the repository {repository}". */
  static boolean labelsValue(Alignment alignment, int word) {
    Phrase wording = alignment.wording();
    return alignment.fillings().stream()
        .filter(filling -> Math.abs(filling.slot().position() - word) == 1)
        .filter(filling -> wording.isLabel(word) || Cues.names(filling.slot(), wording, word))
        .map(Alignment.Filling::span)
        .anyMatch(
            span ->
                alignment.task().tokens.subList(span.from(), span.to()).get(0).looksLikeValue()
                    && alignment
                        .unexplained()
                        .noneMatch(at -> at == span.from() - 1 || at == span.to()));
  }

  /** A number or a name in the wording is built into the recipe's steps. */
  private static boolean changesConstant(Alignment alignment, Set<Integer> unexplained) {
    boolean rival = unexplained.stream().anyMatch(at -> alignment.task().get(at).looksLikeValue());
    return alignment
        .missing()
        .mapToObj(alignment.wording()::get)
        .anyMatch(token -> token.form() == Token.Form.CODE || (rival && token.looksLikeValue()));
  }

  /** "The billing address" for "the delivery address". */
  private static boolean replacesWord(Alignment alignment, Set<Integer> unexplained) {
    Phrase wording = alignment.wording();
    return alignment
        .missing()
        .filter(word -> !wording.isVerb(word))
        .anyMatch(
            word ->
                (word + 1 < wording.size()
                        && alignment.isFound(word + 1)
                        && unexplained.contains(alignment.anchors().get(word + 1) - 1))
                    || (word > 0
                        && alignment.isFound(word - 1)
                        && unexplained.contains(alignment.anchors().get(word - 1) + 1)));
  }

  /** "Delete the comment on the issue" for "delete the issue": the verb's own object is another. */
  private static boolean hasOtherObject(Alignment alignment, Set<Integer> unexplained) {
    Phrase task = alignment.task();
    int stored = headOfObject(alignment.wording());
    int asked = headOfObject(task);
    return stored >= 0
        && asked >= 0
        && alignment.anchors().get(stored) != asked
        && unexplained.contains(asked);
  }

  /** The last of the plain words that follow the first verb of change, or -1. */
  private static int headOfObject(Phrase phrase) {
    int at =
        phrase.acts.stream()
            .filter(Act::mayWrite)
            .mapToInt(act -> act.position() + 1)
            .findFirst()
            .orElse(phrase.size());
    while (at < phrase.size() && (phrase.get(at).is(Part.DETERMINER) || phrase.isVerb(at))) {
      at++;
    }
    int head = -1;
    while (at < phrase.size() && phrase.isContent(at) && !phrase.get(at).looksLikeValue()) {
      head = at++;
    }
    return head;
  }
}
