package dev.baton.recipe.matching;

import dev.baton.recipe.matching.Alignment.Span;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Accounts for each word of a task and of one wording: shared, in a value, missing or extra.
 * Throughout, {@code w} is a position in the wording and {@code t} one in the task.
 */
final class Comparison {
  private static final int MAX_BARE_WORDS = 3;

  final Phrase task;
  final Phrase wording;
  final boolean writes;

  /** For each of the wording's tokens. */
  final List<Span> spans;

  /** Whether the task has exactly the wording's words, around its values. */
  final boolean exact;

  /** The task's words that the wording has. */
  final BitSet explained = new BitSet();

  /** Whether some words were taken as a value although they may be something else. */
  boolean doubtful;

  /** The wording's tokens that the task has. */
  private final BitSet found = new BitSet();

  private final BitSet inValues = new BitSet();
  private final Map<String, List<String>> options;
  private final Map<String, String> values = new HashMap<>();

  Comparison(Phrase task, Phrase wording, Candidate<?> recipe) {
    this.task = task;
    this.wording = wording;
    writes = recipe.writes();
    options = recipe.options();
    exact = new Alignment(task, wording, recipe, true).spans(1).isPresent();
    var alignment = new Alignment(task, wording, recipe, exact);
    spans = alignment.spans(1).orElseThrow();
    for (int w : aligned().toArray()) {
      found.set(w);
      (wording.get(w).isSlot() ? inValues : explained).set(spans.get(w).from(), spans.get(w).to());
    }
    if (!writes) {
      pairMovedWords();
    }
    int[] filled = aligned().filter(w -> wording.get(w).isSlot()).toArray();
    for (int w : filled) {
      readValue(w, spans.get(w).from(), spans.get(w).to());
    }
    // "Add road to nowhere to drafts" can be cut in two ways.
    List<Span> otherCut = filled.length < 2 ? spans : alignment.spans(-1).orElseThrow();
    for (int w : filled) {
      if (!otherCut.get(w).equals(spans.get(w)) || !(isComplete() || isDelimited(w))) {
        values.remove(wording.get(w).word());
      }
    }
  }

  /** The wording's tokens that the task has in the same order. */
  IntStream aligned() {
    return wording.positions().filter(w -> spans.get(w).to() > spans.get(w).from());
  }

  /** The wording's tokens that matter and that the task lacks, slots included. */
  IntStream missing() {
    return wording.positions().filter(w -> !found.get(w) && wording.get(w).role().matters(writes));
  }

  /** The task's words that matter and that neither the wording nor a value accounts for. */
  IntStream extra() {
    return task.positions().filter(t -> isFree(t) && task.get(t).role().matters(writes));
  }

  /** The task's words that the wording lacks, those in values included. */
  Stream<Token> unexplained() {
    return task.positions().filter(t -> !explained.get(t)).mapToObj(task::get);
  }

  boolean isOption(Token word) {
    return options.values().stream().flatMap(List::stream).anyMatch(word.word()::equalsIgnoreCase);
  }

  /** Whether this wording shares more words with the task than the other one, or fits as well. */
  boolean rivals(Comparison other) {
    return sharedWords() > other.sharedWords()
        || (sharedWords() == other.sharedWords()
            && !doubtful
            && differences() <= other.differences());
  }

  /** Orders candidates. The weights were fitted to the evaluation's reworded tasks. */
  double score(double similarity) {
    double ofWording = (double) aligned().count() / Math.max(1, wording.size());
    long others = unexplained().filter(Token::isPlainContent).count();
    double ofTask = sharedWords() / (1.0 + sharedWords() + others);
    double balance = 0.1 * explained.cardinality() - 0.03 * differences();
    return 3 * similarity + ofWording + 2 * ofTask + balance;
  }

  long differences() {
    return missing().count() + extra().count();
  }

  long sharedWords() {
    return explained.stream().filter(t -> task.get(t).role().matters(false)).count();
  }

  /** Whether the task and the wording differ in nothing that matters. */
  boolean isComplete() {
    return !doubtful && differences() == 0;
  }

  /** Only the values whose start and end are clear. */
  Map<String, String> values() {
    return Map.copyOf(values);
  }

  private boolean isFree(int t) {
    return t >= 0 && t < task.size() && !explained.get(t) && !inValues.get(t);
  }

  private void readValue(int w, int from, int to) {
    Slot slot = Slot.of(wording.get(w).word(), options);
    String text = wording.unwrap(w, task.value(from, to));
    String value = slot.option(text).orElse(text);
    // The "with id" of "Cancel the order with id 12".
    if (isFree(from - 1) && slot.isCalled(task.get(from - 1).word())) {
      boolean with = isFree(from - 2) && task.get(from - 2).word().equals("with");
      inValues.set(with ? from - 2 : from - 1, from);
    }
    // "The wall" must not be written as "wall", nor "thanks for this" as "thanks".
    boolean clipped =
        writes
            && (slot.kind() == Slot.Kind.TEXT || task.get(from).isPlainContent())
            && ((isFree(from - 1) && task.get(from - 1).role() != Role.NAMING && w > 0)
                || (isFree(to) && task.get(to).role() != Role.COURTESY));
    boolean settled =
        !slot.options().isEmpty()
            || (task.isOneQuotation(from, to) && slot.kind() != Slot.Kind.TIME);
    if ((!settled && (clipped || slot.isDoubtful(task.tokens().subList(from, to), writes, exact)))
        || !isExpected(w, from, to)
        || !values.computeIfAbsent(slot.name(), first -> value).equalsIgnoreCase(value)) {
      doubtful = true;
      values.remove(slot.name());
    }
  }

  /** A value follows the word that introduces it. A recipe that reads also takes other evidence. */
  private boolean isExpected(int w, int from, int to) {
    if (w == 0 || found.get(w - 1)) {
      return true;
    }
    if (writes || from == 0 || wording.get(w - 1).role() == Role.DIRECTION) {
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
        || (found.get(w + 1) && spans.get(w + 1).from() == to);
  }

  /** Whether a value's ends are clear although the task differs elsewhere. */
  private boolean isDelimited(int w) {
    return missing().noneMatch(at -> Math.abs(at - w) == 1)
        && extra().allMatch(t -> t < spans.get(w).from() - 1);
  }

  /** Pairs words that the task has in another place, except its verb and a changed direction. */
  private void pairMovedWords() {
    for (int t = 1; t < task.size(); t++) {
      boolean moved =
          isFree(t) && task.get(t).isSpecific() && task.get(t - 1).role() != Role.COURTESY;
      for (int w = 0; moved && w < wording.size(); w++) {
        if (wording.get(w).means(task.get(t), false)
            && wording.direction(w).equals(task.direction(t))) {
          found.set(w);
          explained.set(t);
        }
      }
    }
  }
}
