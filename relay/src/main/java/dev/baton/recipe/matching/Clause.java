package dev.baton.recipe.matching;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The action that one clause of a request asks for.
 *
 * @param positions the token positions of the verb and its particles
 * @param senses the verb's possible meanings; empty if the lexicon lacks the verb
 * @param forbidden whether the clause is negated, as in "don't send"
 */
record Clause(List<Integer> positions, Set<Sense> senses, boolean forbidden) {
  int position() {
    return positions.get(0);
  }

  boolean mayRead() {
    return senses.stream().anyMatch(Sense::onlyReads);
  }

  boolean mayWrite() {
    return senses.stream().anyMatch(sense -> !sense.onlyReads());
  }

  boolean agreesWith(Clause other) {
    return !Collections.disjoint(senses, other.senses) && !opposes(other);
  }

  boolean opposes(Clause other) {
    return senses.stream()
        .anyMatch(
            sense -> other.senses.contains(sense.opposite()) && !other.senses.contains(sense));
  }
}
