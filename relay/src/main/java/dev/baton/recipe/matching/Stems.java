package dev.baton.recipe.matching;

/**
 * Strips English inflections and an adverb's "ly" from a word, and nothing more. A full stemmer
 * would also merge words with different meanings, such as "organ" and "organization".
 */
final class Stems {
  private Stems() {}

  static String of(String lowerCase) {
    String word = lowerCase.replace("-", "");
    if (word.length() <= 3 || !word.chars().allMatch(Character::isLetter)) {
      return word;
    }
    if (word.length() > 6
        && (word.endsWith("tly") || word.endsWith("lly") || word.endsWith("ely"))) {
      return of(dropLast(word, 2));
    }
    if (word.length() > 4 && (word.endsWith("ies") || word.endsWith("ied"))) {
      return dropLast(word, 2);
    }
    if (word.endsWith("y") && "aeou".indexOf(word.charAt(word.length() - 2)) < 0) {
      return dropLast(word, 1) + "i";
    }
    if (word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("us")) {
      word = dropLast(word, 1);
    }
    if (word.endsWith("ing") && word.length() > 5) {
      word = dropLast(word, 3);
    } else if (word.endsWith("ed") && word.length() > 4) {
      word = dropLast(word, 2);
    } else if (word.endsWith("e") && word.length() > 4) {
      word = dropLast(word, 1);
    }
    int length = word.length();
    if (length > 3 && word.charAt(length - 1) == word.charAt(length - 2)) {
      return dropLast(word, 1);
    }
    return needsFinalE(word, lowerCase) ? word + "e" : word;
  }

  /** "rated" is "rate", and "not" stays apart from "note". */
  private static boolean needsFinalE(String stem, String word) {
    return stem.length() == 3
        && (word.endsWith("ed") || word.endsWith("ing") || word.endsWith("ings"))
        && "aeiou".indexOf(stem.charAt(1)) >= 0
        && "aeiouwxy".indexOf(stem.charAt(2)) < 0;
  }

  private static String dropLast(String word, int letters) {
    return word.substring(0, word.length() - letters);
  }
}
