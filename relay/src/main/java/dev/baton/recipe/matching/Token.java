package dev.baton.recipe.matching;

import java.util.Set;

/**
 * A word of a task or of a stored wording.
 *
 * @param word in lower case; for a slot, the parameter's name as it stands
 * @param quote the number of the quotation that it is part of, or {@link #UNQUOTED}
 * @param afterPause whether it starts a sentence, or follows a comma, colon, dash or bracket
 */
record Token(
    String word,
    String stem,
    Form form,
    Set<FunctionWordRole> roles,
    int start,
    int end,
    int sentence,
    int quote,
    boolean afterPause) {
  static final int UNQUOTED = -1;

  enum Form {
    PLAIN,
    /** Has a capital that the start of a sentence does not explain. */
    NAME,
    /** Has a digit, or the punctuation of a path, an address or an identifier. */
    CODE,
    SLOT
  }

  boolean isSlot() {
    return form == Form.SLOT;
  }

  boolean isQuoted() {
    return quote != UNQUOTED;
  }

  boolean looksLikeValue() {
    return form != Form.PLAIN || isQuoted();
  }

  boolean is(FunctionWordRole role) {
    return roles.contains(role);
  }

  boolean isFunctionWord() {
    return !roles.isEmpty() && !is(FunctionWordRole.GENERIC);
  }
}
