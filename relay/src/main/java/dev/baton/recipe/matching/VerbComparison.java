package dev.baton.recipe.matching;

import java.util.List;

/** Compares what a task asks for with what a recipe does. */
final class VerbComparison {
  private VerbComparison() {}

  /** A recipe that only reads is no answer to a task that asks for a change. */
  static boolean differForReading(Alignment alignment) {
    List<Clause> asked =
        requestedClauses(alignment).stream().filter(clause -> !clause.forbidden()).toList();
    Phrase wording = alignment.wording();
    return !alignment.verbatim()
        && asked.stream().anyMatch(Clause::mayWrite)
        && asked.stream().noneMatch(Clause::mayRead)
        && asked.stream()
            .noneMatch(
                clause ->
                    wording.clauses.stream().anyMatch(clause::agreesWith)
                        || alignment.anchors().contains(clause.position()));
  }

  /**
   * A recipe that writes needs a task that asks for each of its changes, and for nothing contrary.
   * This also rejects opposites that the lexicon lacks.
   */
  static boolean differForWriting(Alignment alignment) {
    Phrase wording = alignment.wording();
    List<Clause> asked = requestedClauses(alignment);
    List<Clause> done = wording.clauses.stream().filter(clause -> !clause.forbidden()).toList();
    List<Clause> changes = done.stream().filter(clause -> clause.mayWrite()).toList();
    if (asked.stream().anyMatch(clause -> isContrary(clause, wording.clauses, alignment))) {
      return true;
    }
    if (changes.isEmpty()) {
      return !alignment.verbatim() && !startsAlike(alignment, asked);
    }
    return asked.stream()
            .noneMatch(clause -> !clause.forbidden() && clause.agreesWith(changes.get(0)))
        || changes.stream()
            .anyMatch(
                change ->
                    !alignment.isFound(change.position())
                        && asked.stream().noneMatch(change::agreesWith));
  }

  static boolean agree(Alignment alignment) {
    return requestedClauses(alignment).stream()
        .anyMatch(
            clause ->
                clause.mayWrite()
                    && alignment.wording().clauses.stream().anyMatch(clause::agreesWith));
  }

  private static boolean isContrary(Clause asked, List<Clause> stored, Alignment alignment) {
    if (stored.stream()
        .anyMatch(clause -> clause.forbidden() == asked.forbidden() && isSame(clause, asked))) {
      return false;
    }
    if (asked.forbidden()) {
      return asked.senses().isEmpty()
          ? !alignment.verbatim()
          : stored.stream().anyMatch(asked::agreesWith);
    }
    return stored.stream()
        .anyMatch(clause -> clause.forbidden() ? asked.agreesWith(clause) : asked.opposes(clause));
  }

  private static boolean isSame(Clause one, Clause other) {
    return one.agreesWith(other) || (one.senses().isEmpty() && other.senses().isEmpty());
  }

  /** With no known verb that writes, no word may be missing and the first verbs must agree. */
  private static boolean startsAlike(Alignment alignment, List<Clause> asked) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    if (wording.size() > 0 && wording.get(0).isSlot()) {
      return asked.stream().noneMatch(Clause::mayRead) && alignment.missing().findAny().isEmpty();
    }
    boolean sameVerb =
        (asked.isEmpty() || wording.clauses.isEmpty())
            ? (asked.isEmpty() && wording.clauses.isEmpty())
            : task.get(asked.get(0).position())
                .stem()
                .equals(wording.get(wording.clauses.get(0).position()).stem());
    return sameVerb
        && asked.stream().noneMatch(Clause::mayWrite)
        && alignment.missing().findAny().isEmpty();
  }

  /** The task's clauses, except words inside a value that only look like a clause. */
  private static List<Clause> requestedClauses(Alignment alignment) {
    List<Clause> acts = alignment.task().clauses;
    return acts.stream()
        .filter(clause -> clause.equals(acts.get(0)) || !isInsideValue(alignment, clause))
        .toList();
  }

  /** A value that runs to the sentence's end may contain a real clause: "and delete it". */
  private static boolean isInsideValue(Alignment alignment, Clause clause) {
    Phrase task = alignment.task();
    return alignment.fillings().stream()
        .map(Alignment.Filling::span)
        .filter(span -> span.contains(clause.position()))
        .anyMatch(
            span ->
                !task.endsSentence(span.to() - 1) || task.get(clause.position()).looksLikeValue());
  }
}
