package dev.baton.recipe.matching;

import dev.baton.recipe.matching.SlottedWording.Slot;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Scores a span of a task as the value of a slot. A positive score means plausible. */
final class SlotFit {
  private static final Pattern NUMERIC =
      Pattern.compile(".*\\b(number|num|id|count|quantity|qty|amount|price|year|n)\\b.*");
  private static final Set<String> PLACE_PREPOSITIONS =
      Set.of("in", "on", "at", "to", "of", "for", "into");
  private static final Set<String> COPULAS = Set.of("is", "be", "to", "as", "of");

  private final Phrase task;
  private final Phrase wording;
  private final Slot slot;
  private final boolean numeric;

  SlotFit(Phrase task, Phrase wording, Slot slot) {
    this.task = task;
    this.wording = wording;
    this.slot = slot;
    numeric = NUMERIC.matcher(slot.label().text).matches();
  }

  /** Whether a word of the task is a word of the parameter's name. */
  static boolean isNameWord(Slot slot, Phrase task, int at) {
    Phrase label = slot.label();
    for (int word = 1; word < label.size(); word++) {
      if (label.hasSameMeaning(word, task, at) && !task.get(at).isQuoted()) {
        return true;
      }
    }
    return false;
  }

  double score(Span span) {
    return nameScore(span)
        + (slot.isPlaced() ? precedingWordsScore(span) + followingWordsScore(span) : 0)
        + formatScore(span)
        - 1.5;
  }

  private double nameScore(Span span) {
    int before = span.from() - 1;
    while (before > 0
        && !isNameWord(slot, task, before)
        && (COPULAS.contains(task.get(before).word()) || isFiller(task, before))) {
      before--;
    }
    if (before >= 0 && isNameWord(slot, task, before)) {
      return 2.2;
    }
    return span.to() < task.size()
            && !task.get(span.to()).afterPause()
            && isNameWord(slot, task, span.to())
        ? 1.5
        : 0;
  }

  /** Compares the two words in front of the value with those in front of the slot. */
  private double precedingWordsScore(Span span) {
    int word = previous(wording, slot.position());
    int at = previous(task, span.from());
    if (word < 0 || at < 0) {
      return word < 0 && at < 0 ? 1 : 0;
    }
    if (hasNoContentUpTo(wording, word) && hasNoContentUpTo(task, at)) {
      return 2;
    }
    if (!wording.hasSameMeaning(word, task, at) && task.isLabel(at) != wording.isLabel(word)) {
      word = wording.isLabel(word) ? previous(wording, word) : word;
      at = task.isLabel(at) ? previous(task, at) : at;
      if (word < 0 || at < 0) {
        return 0;
      }
    }
    if (wording.hasSameMeaning(word, task, at)) {
      word = previous(wording, word);
      at = previous(task, at);
      return word >= 0 && at >= 0 && wording.hasSameMeaning(word, task, at) ? 2.6 : 2;
    }
    // "Purchased a lamp" for "purchase of {product}".
    int noun = wording.get(word).is(FunctionWordRole.PREPOSITION) ? previous(wording, word) : word;
    int there = task.get(at).is(FunctionWordRole.PREPOSITION) ? previous(task, at) : at;
    if (noun >= 0
        && there >= 0
        && wording.isContent(noun)
        && wording.hasSameMeaning(noun, task, there)) {
      return 1.8;
    }
    if (wording.isVerb(word) && task.isVerb(at)) {
      return 1.5;
    }
    // "In pantry" for "in the repository {name}".
    int preposition = wording.isContent(word) ? previous(wording, word) : word;
    if (preposition < 0 || !wording.get(preposition).is(FunctionWordRole.PREPOSITION)) {
      return 0;
    }
    if (wording.hasSameMeaning(preposition, task, at)) {
      return 2;
    }
    return PLACE_PREPOSITIONS.contains(wording.get(preposition).word())
            && PLACE_PREPOSITIONS.contains(task.get(at).word())
        ? 1.5
        : 0;
  }

  private double followingWordsScore(Span span) {
    if (wording.endsSentence(slot.position()) || task.endsSentence(span.to() - 1)) {
      return wording.endsSentence(slot.position()) && task.endsSentence(span.to() - 1) ? 0.3 : 0;
    }
    int word = slot.position() + 1;
    if (!wording.hasSameMeaning(word, task, span.to())) {
      return 0;
    }
    boolean twoWords =
        word + 1 < wording.size()
            && span.to() + 1 < task.size()
            && wording.hasSameMeaning(word + 1, task, span.to() + 1);
    return wording.isContent(word) || twoWords ? 1.4 : 0.3;
  }

  private double formatScore(Span span) {
    Token first = task.get(span.from());
    boolean single = span.to() - span.from() == 1;
    boolean number = single && first.word().matches("[\\d.,]+");
    double form =
        first.isQuoted()
            ? 2
            : IntStream.range(span.from(), span.to())
                    .allMatch(at -> task.get(at).looksLikeValue() || !task.isContent(at))
                ? 1
                : 0;
    if (numeric) {
      return form + (number ? 1 : first.form() == Token.Form.CODE ? 0 : -1.5);
    }
    if (slot.label().text.contains("mail")) {
      return form + (single && first.word().contains("@") ? 1.5 : -1);
    }
    return number ? form - 0.6 : form + (single && first.form() == Token.Form.CODE ? 0.4 : 0);
  }

  /** Treats openings without content, such as "show me the" and "what is the", as equal. */
  private static boolean hasNoContentUpTo(Phrase phrase, int last) {
    return IntStream.rangeClosed(0, last)
        .noneMatch(at -> phrase.isContent(at) || phrase.get(at).isSlot());
  }

  private static int previous(Phrase phrase, int from) {
    int at = from - 1;
    while (at >= 0 && phrase.get(at).is(FunctionWordRole.DETERMINER)) {
      at--;
    }
    return at;
  }

  private static boolean isFiller(Phrase phrase, int at) {
    return phrase.isLabel(at) && !phrase.isContent(at);
  }
}
