package dev.baton.recipe.matching;

import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A word, or a slot of a wording.
 *
 * @param word in lower case; for a slot, the parameter's name
 * @param senses the numbers of the word's lines of synonyms
 * @param quote the offset of the quotation that the word is in, or -1
 */
record Token(
    String word,
    String stem,
    Set<Integer> senses,
    Role role,
    Form form,
    boolean isNumber,
    boolean isTime,
    int start,
    int end,
    int sentence,
    int quote) {
  enum Form {
    PLAIN,
    /** Capitalised, and not the first word of a sentence. */
    NAME,
    /** A number, an address, an identifier or a symbol. */
    CODE,
    SLOT
  }

  boolean isSlot() {
    return form == Form.SLOT;
  }

  boolean isQuoted() {
    return quote >= 0;
  }

  boolean looksLikeValue() {
    return !isSlot() && (form != Form.PLAIN || isQuoted());
  }

  boolean isPlainContent() {
    return role == Role.CONTENT && form == Form.PLAIN && !isQuoted();
  }

  /** Two words can mean the same only if they share one of these. */
  Stream<Object> meanings() {
    return Stream.concat(Stream.of(stem), senses.stream());
  }

  /** Strictly, "messages" are not a "message", and "set up" is not "set". */
  boolean means(Token other, boolean strictly) {
    return !isSlot()
        && !other.isSlot()
        && ((strictly
                ? word.equals(other.word) && senses.equals(other.senses)
                : stem.equals(other.stem))
            || !Collections.disjoint(senses, other.senses));
  }
}
