package dev.baton.recipe.matching;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Accounts for each word of a task and of one wording: shared, in a value, missing or extra.
 * Throughout, {@code w} is a position in the wording and {@code t} one in the task.
 */
final class Comparison {
  private static final int MAX_MOVED_WORDS = 6;
  private static final int MAX_BARE_WORDS = 3;

  final Phrase task;
  final Phrase wording;
  final boolean writes;
  final Alignment alignment;

  /** Whether the task has exactly the wording's words, around its values. */
  final boolean exact;

  /** The wording's tokens that the task has. */
  final BitSet found = new BitSet();

  /** The task's words that the wording has. */
  final BitSet explained = new BitSet();

  private final BitSet inValues = new BitSet();
  private final Map<String, String> values = new HashMap<>();
  private boolean doubtful;

  Comparison(Phrase task, ParsedWording parsed, boolean writes) {
    this.task = task;
    this.wording = parsed.phrase();
    this.writes = writes;
    Optional<Alignment> verbatim = Alignment.of(task, parsed, writes, true, 1);
    exact = verbatim.isPresent();
    alignment = verbatim.or(() -> Alignment.of(task, parsed, writes, false, 1)).orElseThrow();
    for (int w : wording.positions().filter(alignment::isAligned).toArray()) {
      found.set(w);
      (wording.get(w).isSlot() ? inValues : explained).set(alignment.from(w), alignment.to(w));
    }
    int[] filled = found.stream().filter(w -> wording.get(w).isSlot()).toArray();
    if (!writes) {
      pairMovedWords();
    }
    for (int w : filled) {
      readValue(parsed.slotAt(w), w);
    }
    parsed.slots().values().forEach(this::findMovedValue);
    Alignment other =
        filled.length < 2 ? alignment : Alignment.of(task, parsed, writes, exact, -1).orElseThrow();
    for (int w : filled) {
      // "Add road to nowhere to drafts" can be cut in two ways.
      boolean ambiguous = other.from(w) != alignment.from(w) || other.to(w) != alignment.to(w);
      if (ambiguous || !(isComplete() || isDelimited(w))) {
        values.remove(wording.get(w).word());
      }
    }
  }

  /** The wording's tokens that matter and that the task lacks, slots included. */
  IntStream missing() {
    return wording.positions().filter(w -> !found.get(w) && wording.get(w).role().matters(writes));
  }

  /** The task's words that matter and that neither the wording nor a value accounts for. */
  IntStream extra() {
    return task.positions().filter(this::isExtra);
  }

  long differences() {
    return missing().count() + extra().count();
  }

  long sharedWords() {
    return explained.stream().filter(t -> task.get(t).role().matters(false)).count();
  }

  /** Whether some words were taken as a value although they may be something else. */
  boolean hasDoubtfulValue() {
    return doubtful;
  }

  /** Whether the task and the wording differ in nothing that matters. */
  boolean isComplete() {
    return !doubtful && differences() == 0;
  }

  /** Only the values whose start and end are clear. */
  Map<String, String> values() {
    return Map.copyOf(values);
  }

  boolean isFree(int t) {
    return t >= 0 && t < task.size() && !explained.get(t) && !inValues.get(t);
  }

  private boolean isExtra(int t) {
    return isFree(t) && task.get(t).role().matters(writes);
  }

  private void readValue(Slot slot, int w) {
    int from = alignment.from(w);
    int to = alignment.to(w);
    List<Token> words = task.tokens().subList(from, to);
    String text = task.value(from, to, wording, w);
    String value = slot.option(text).orElse(text);
    // "The wall" must not be written as "wall", nor "thanks for this" as "thanks".
    boolean clipped =
        writes
            && !Slot.isOneQuotation(words)
            && (slot.kind() == Slot.Kind.TEXT || words.get(0).isPlainContent())
            && ((isFree(from - 1) && task.get(from - 1).role() != Role.NAMING && w > 0)
                || (isFree(to) && task.get(to).role() != Role.COURTESY));
    if (slot.mayHoldMore(words, writes, exact)
        || !isExpected(w)
        || clipped
        || !values.getOrDefault(slot.name(), value).equalsIgnoreCase(value)) {
      doubtful = true;
      values.remove(slot.name());
    } else {
      values.put(slot.name(), value);
    }
  }

  /** A value follows the word that introduces it. A recipe that reads also takes other evidence. */
  private boolean isExpected(int w) {
    int from = alignment.from(w);
    int to = alignment.to(w);
    if (w == 0 || found.get(w - 1)) {
      return true;
    }
    if (writes
        || from == 0
        || inValues.get(from - 1)
        || wording.get(w - 1).role() == Role.DIRECTION) {
      return false;
    }
    // "Look up cherry pie" is a search for it, and "find my orders" is not.
    boolean followsVerb =
        found.get(0)
            && wording.tokens().subList(1, w).stream().noneMatch(word -> word.role().matters(false))
            && to - from <= MAX_BARE_WORDS
            && !task.get(from - 1).word().matches("find|my|our|the|an?");
    return followsVerb
        || task.get(from).looksLikeValue()
        || (found.get(w + 1) && alignment.from(w + 1) == to);
  }

  /** Whether a value's ends are clear although the task differs elsewhere. */
  private boolean isDelimited(int w) {
    int from = alignment.from(w);
    int to = alignment.to(w);
    boolean whole =
        Slot.isOneQuotation(task.tokens().subList(from, to))
            || (to == from + 1 && task.get(from).form() == Token.Form.CODE);
    return missing().noneMatch(at -> Math.abs(at - w) == 1)
        && !isExtra(from - 1)
        && (whole || extra().allMatch(t -> t < from));
  }

  /** Pairs words that the task has in another place, unless they changed direction. */
  private void pairMovedWords() {
    for (int t :
        task.positions()
            .filter(at -> isExtra(at) || (isFree(at) && task.get(at).role() == Role.GENERIC))
            .toArray()) {
      for (int w = 0; w < wording.size(); w++) {
        if (wording.get(w).means(task.get(t), false)
            && wording.direction(w).equals(task.direction(t))) {
          found.set(w);
          explained.set(t);
        }
      }
    }
  }

  /**
   * Fills a parameter that the alignment left empty. One that the wording omits takes one of its
   * options. For a recipe that reads, the only empty slot takes a name from elsewhere in the task.
   */
  private void findMovedValue(Slot slot) {
    int[] empty = missing().filter(w -> wording.get(w).isSlot()).toArray();
    boolean takesName =
        !writes && empty.length == 1 && wording.get(empty[0]).word().equals(slot.name());
    boolean takesOption =
        !slot.options().isEmpty()
            && wording.tokens().stream().noneMatch(w -> w.isSlot() && w.word().equals(slot.name()));
    for (int from = 0; from < task.size() && (takesName || takesOption); from++) {
      int last = Math.min(task.size(), from + MAX_MOVED_WORDS);
      for (int to = last; to > from; to--) {
        boolean isName =
            takesName
                && task.tokens().subList(from, to).stream().allMatch(Token::looksLikeValue)
                && task.direction(from).equals(wording.direction(empty[0]));
        if ((takesOption || isName)
            && IntStream.range(from, to).allMatch(this::isExtra)
            && slot.fits(task, from, to, writes)) {
          String text = task.value(from, to);
          values.put(slot.name(), slot.option(text).orElse(text));
          inValues.set(from, to);
          if (takesName) {
            found.set(empty[0]);
          }
          return;
        }
      }
    }
  }
}
