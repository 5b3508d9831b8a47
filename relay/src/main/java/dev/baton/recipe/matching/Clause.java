package dev.baton.recipe.matching;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What one clause asks for.
 *
 * @param positions of the verb and its particles
 * @param senses all that it can mean; none for a verb that the lexicon lacks
 * @param forbidden whether the clause says not to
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
