package dev.baton.recipe.matching;

import dev.baton.recipe.matching.Alignment.Filling;
import dev.baton.recipe.matching.SlottedWording.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Aligns a task that repeats a wording word for word, with a value in each slot. */
final class VerbatimAligner {
  private final Phrase task;
  private final Phrase wording;

  /** Whether the wording from the first index on matches the task from the second index on. */
  private final boolean[][] fits;

  private VerbatimAligner(Phrase task, Phrase wording) {
    this.task = task;
    this.wording = wording;
    fits = new boolean[wording.size() + 1][task.size() + 1];
    fits[wording.size()][task.size()] = true;
    for (int word = wording.size() - 1; word >= 0; word--) {
      for (int at = task.size() - 1; at >= 0; at--) {
        fits[word][at] =
            wording.get(word).isSlot()
                ? (fits[word + 1][at + 1] && !splitsQuotation(at + 1))
                    || (fits[word][at + 1] && !leavesSentence(word, at))
                : fits[word + 1][at + 1] && isSame(word, at);
      }
    }
  }

  static Optional<Alignment> align(Phrase task, SlottedWording template) {
    if (task.size() == 0 || template.phrase().size() > task.size()) {
      return Optional.empty();
    }
    var verbatim = new VerbatimAligner(task, template.phrase());
    return verbatim.fits[0][0] ? verbatim.alignment(template) : Optional.empty();
  }

  private Optional<Alignment> alignment(SlottedWording template) {
    int[] earliest = starts(false);
    int[] latest = starts(true);
    var anchors = new Integer[wording.size()];
    Arrays.setAll(anchors, word -> wording.get(word).isSlot() ? Alignment.MISSING : latest[word]);
    var fillings = new ArrayList<Filling>();
    for (Slot slot : template.slots()) {
      if (slot.isPlaced()) {
        int word = slot.position();
        var span = new Span(latest[word], latest[word + 1]);
        if (holdsMoreThanValue(span, template)) {
          return Optional.empty();
        }
        boolean certain = earliest[word] == span.from() && earliest[word + 1] == span.to();
        fillings.add(new Filling(slot, span, certain));
      }
    }
    return Optional.of(new Alignment(task, template, List.of(anchors), fillings, true));
  }

  /** The task position of each word of the wording. Greedy slots take as many words as fit. */
  private int[] starts(boolean greedy) {
    var starts = new int[wording.size() + 1];
    for (int word = 0; word < wording.size(); word++) {
      int end = starts[word] + 1;
      while (wording.get(word).isSlot()
          && fits[word][end]
          && !leavesSentence(word, end - 1)
          && (greedy || !fits[word + 1][end] || splitsQuotation(end))) {
        end++;
      }
      starts[word + 1] = end;
    }
    return starts;
  }

  /**
   * Whether the span has words besides a value. Examples: this product; called Foo; "Foo" for me;
   * Foo, please; Foo with the text Bar.
   */
  private boolean holdsMoreThanValue(Span span, SlottedWording template) {
    Token first = task.get(span.from());
    Token last = task.get(span.to() - 1);
    if (first.isQuoted() || span.to() - span.from() == 1) {
      return first.quote() != last.quote();
    }
    return (first.word().equals("this") && !last.looksLikeValue() && span.to() - span.from() == 2)
        || (task.isLabel(span.from()) && !task.isContent(span.from()))
        || (last.word().equals("please") && !last.isQuoted())
        || template.slots().stream()
            .filter(slot -> !slot.isPlaced())
            .anyMatch(
                slot ->
                    task.positions()
                        .filter(span::contains)
                        .anyMatch(
                            at -> task.get(at).isQuoted() || SlotFit.isNameWord(slot, task, at)));
  }

  private boolean isSame(int word, int at) {
    return wording.get(word).stem().equals(task.get(at).stem())
        || (wording.get(word).word().matches("an?") && task.get(at).word().matches("an?"));
  }

  private boolean splitsQuotation(int at) {
    return at < task.size()
        && task.get(at).isQuoted()
        && task.get(at).quote() == task.get(at - 1).quote()
        && !wording.text.contains("\"");
  }

  /** A slot that ends a sentence must stop at a sentence's end, since no word marks its end. */
  private boolean leavesSentence(int slot, int at) {
    return wording.endsSentence(slot) && task.endsSentence(at);
  }
}
