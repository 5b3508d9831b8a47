package dev.baton.recipe.matching;

/**
 * What a word does in a task. {@code words.txt} lists the words of each role. The order counts: see
 * {@link #matters}.
 */
enum Role {
  /** "Please", or the site's name. */
  COURTESY,
  ARTICLE,
  /** A word such as "called", which introduces a value. */
  NAMING,
  PREPOSITION,
  DIRECTION,
  CONJUNCTION,
  /** An auxiliary verb, a pronoun or "what". */
  QUESTION,
  /** A word such as "page", which any task that reads could have. */
  GENERIC,
  /** A verb that only reads, at the start of a clause. */
  SHOW,
  /** Any word of a sentence about the form of the answer, such as "Return a number only." */
  FORMAT,
  NEGATION,
  CONTENT,
  SLOT;

  /** Whether a task and a wording differ in meaning if only one of them has the word. */
  boolean matters(boolean writes) {
    return compareTo(writes ? PREPOSITION : NEGATION) >= 0;
  }

  boolean isPreposition() {
    return this == PREPOSITION || this == DIRECTION;
  }
}
