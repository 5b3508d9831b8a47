package dev.baton.recipe.matching;

import java.util.Collections;
import java.util.Set;

/**
 * A word, a listed phrase, or a slot of a wording.
 *
 * @param word in lower case; for a slot, the parameter's name
 * @param senses the word's lines of synonyms
 * @param looksLikeValue quoted, or a name, a number, an address, an identifier or a symbol
 * @param quote the offset after the opening mark of the word's quotation, or 0
 */
record Token(
    String word,
    String stem,
    Set<String> senses,
    Role role,
    boolean looksLikeValue,
    int start,
    int end,
    int sentence,
    int quote) {
  boolean isSlot() {
    return role == Role.SLOT;
  }

  boolean isQuoted() {
    return quote > 0;
  }

  boolean isPlainContent() {
    return role == Role.CONTENT && !looksLikeValue;
  }

  /** Whether the word says anything about a recipe: "show", "the" and "of" do not. */
  boolean isSpecific() {
    return role == Role.CONTENT || role == Role.GENERIC || !senses.isEmpty();
  }

  /** Strictly, "messages" are not a "message". */
  boolean means(Token other, boolean strictly) {
    return !isSlot()
        && ((strictly ? word.equals(other.word) : stem.equals(other.stem))
            || !Collections.disjoint(senses, other.senses));
  }
}
