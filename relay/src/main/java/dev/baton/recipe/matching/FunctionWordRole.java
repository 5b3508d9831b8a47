package dev.baton.recipe.matching;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSetMultimap;

/** The grammatical roles in {@code function-words.txt}. A word may have several. */
enum FunctionWordRole {
  DETERMINER,
  PREPOSITION,
  CONJUNCTION,
  QUESTION,
  NEGATION,
  /** What may come before the verb of a request: "could you please". */
  LEAD_IN,
  OTHER,
  /** What nearly any task on any site could mention. Unlike the others, these are content words. */
  GENERIC;

  static final ImmutableSetMultimap<String, FunctionWordRole> BY_WORD = read();

  private static ImmutableSetMultimap<String, FunctionWordRole> read() {
    var roles = ImmutableSetMultimap.<String, FunctionWordRole>builder();
    for (String line : Lexicon.lines("function-words.txt")) {
      int colon = line.indexOf(':');
      FunctionWordRole role =
          valueOf(Ascii.toUpperCase(line.substring(0, colon)).replace('-', '_'));
      Lexicon.COMMAS.split(line.substring(colon + 1)).forEach(word -> roles.put(word, role));
    }
    return roles.build();
  }
}
