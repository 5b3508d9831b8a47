package dev.baton.recipe.matching;

import java.util.List;

/** Compares what a task asks for with what a recipe does. */
final class VerbComparison {
  private VerbComparison() {}

  /** A recipe that only reads is no answer to a task that asks for a change. */
  static boolean differForReading(Alignment alignment) {
    List<Clause> asked = asked(alignment).stream().filter(act -> !act.forbidden()).toList();
    Phrase wording = alignment.wording();
    return !alignment.verbatim()
        && asked.stream().anyMatch(Clause::mayWrite)
        && asked.stream().noneMatch(Clause::mayRead)
        && asked.stream()
            .noneMatch(
                act ->
                    wording.acts.stream().anyMatch(act::agreesWith)
                        || alignment.anchors().contains(act.position()));
  }

  /**
   * A recipe that writes needs a task that asks for each thing it does, and for nothing contrary.
   * So a way of saying the opposite that the lexicon lacks is refused as well.
   */
  static boolean differForWriting(Alignment alignment) {
    Phrase wording = alignment.wording();
    List<Clause> asked = asked(alignment);
    List<Clause> done = wording.acts.stream().filter(act -> !act.forbidden()).toList();
    List<Clause> changes = done.stream().filter(act -> act.mayWrite()).toList();
    if (asked.stream().anyMatch(act -> isContrary(act, wording.acts, alignment))) {
      return true;
    }
    if (changes.isEmpty()) {
      return !alignment.verbatim() && !startsAlike(alignment, asked);
    }
    return asked.stream().noneMatch(act -> !act.forbidden() && act.agreesWith(changes.get(0)))
        || changes.stream()
            .anyMatch(
                change ->
                    !alignment.isFound(change.position())
                        && asked.stream().noneMatch(change::agreesWith));
  }

  static boolean agree(Alignment alignment) {
    return asked(alignment).stream()
        .anyMatch(
            act -> act.mayWrite() && alignment.wording().acts.stream().anyMatch(act::agreesWith));
  }

  private static boolean isContrary(Clause asked, List<Clause> stored, Alignment alignment) {
    if (stored.stream()
        .anyMatch(act -> act.forbidden() == asked.forbidden() && isSame(act, asked))) {
      return false;
    }
    if (asked.forbidden()) {
      return asked.senses().isEmpty()
          ? !alignment.verbatim()
          : stored.stream().anyMatch(asked::agreesWith);
    }
    return stored.stream()
        .anyMatch(act -> act.forbidden() ? asked.agreesWith(act) : asked.opposes(act));
  }

  private static boolean isSame(Clause one, Clause other) {
    return one.agreesWith(other) || (one.senses().isEmpty() && other.senses().isEmpty());
  }

  /** With no verb that the lexicon knows, nothing may be missing and the first words must agree. */
  private static boolean startsAlike(Alignment alignment, List<Clause> asked) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    if (wording.size() > 0 && wording.get(0).isSlot()) {
      return asked.stream().noneMatch(Clause::mayRead) && alignment.missing().findAny().isEmpty();
    }
    boolean sameVerb =
        (asked.isEmpty() || wording.acts.isEmpty())
            ? (asked.isEmpty() && wording.acts.isEmpty())
            : task.get(asked.get(0).position())
                .stem()
                .equals(wording.get(wording.acts.get(0).position()).stem());
    return sameVerb
        && asked.stream().noneMatch(Clause::mayWrite)
        && alignment.missing().findAny().isEmpty();
  }

  /** The task's acts, but for words of a value that happen to look like one. */
  private static List<Clause> asked(Alignment alignment) {
    List<Clause> acts = alignment.task().acts;
    return acts.stream()
        .filter(act -> act.equals(acts.get(0)) || !isInsideValue(alignment, act))
        .toList();
  }

  /** A value that is closed by nothing but the end of the sentence may hide "and delete it". */
  private static boolean isInsideValue(Alignment alignment, Clause act) {
    Phrase task = alignment.task();
    return alignment.fillings().stream()
        .map(Alignment.Filling::span)
        .filter(span -> span.contains(act.position()))
        .anyMatch(
            span -> !task.endsSentence(span.to() - 1) || task.get(act.position()).looksLikeValue());
  }
}
