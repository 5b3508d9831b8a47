package dev.baton.recipe.matching;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A candidate's wording, and its parameters by name.
 *
 * @param splitsWords whether a slot is part of a word, as in "{owner}/{repo}" or "INV-{id}"
 */
record ParsedWording(Phrase phrase, Map<String, Slot> slots, boolean splitsWords) {
  private static final Pattern SLOT_IN_WORD = Pattern.compile("[\\w}][/@_:.-]?\\{|}[/@_:.-]?\\w");

  static ParsedWording of(String text, List<String> parameters, Map<String, List<String>> options) {
    // A title such as "Search pages" does not say where its query goes.
    if (parameters.size() == 1 && options.isEmpty() && text.matches("(?i)search [^{]*")) {
      return of(text + " for {" + parameters.get(0) + "}", parameters, options);
    }
    boolean splitsWords = SLOT_IN_WORD.matcher(text).find();
    List<Token> tokens = Tokenizer.ofWording(text, splitsWords);
    var slots = new LinkedHashMap<String, Slot>();
    Stream.concat(tokens.stream().filter(Token::isSlot).map(Token::word), parameters.stream())
        .forEach(name -> slots.put(name, Slot.of(name, options.getOrDefault(name, List.of()))));
    return new ParsedWording(new Phrase(text, tokens), slots, splitsWords);
  }

  Slot slotAt(int at) {
    return requireNonNull(slots.get(phrase.get(at).word()));
  }

  /** A quick estimate from a task's {@link Token#meanings}: over 1 if the task has every word. */
  double overlap(Set<Object> known) {
    List<Token> own =
        phrase.tokens().stream().filter(w -> !w.isSlot() && w.role().matters(false)).toList();
    long shared = own.stream().filter(w -> w.meanings().anyMatch(known::contains)).count();
    return shared == own.size() ? 2 + shared : 0.5 * shared / own.size();
  }
}
