package dev.baton.recipe.matching;

import java.util.Optional;
import java.util.stream.IntStream;

/** The measures of one task against one candidate. Those of meaning are zero without the model. */
record Evidence(Alignment alignment, Optional<Objection> objection, Optional<Meanings> meanings) {
  /** {@code bare} is the task without what looks like a value. */
  record Meanings(Meaning task, Meaning bare, Meaning wording) {}

  /** The very wording, or the same change in other words with nothing left over on either side. */
  boolean isComplete() {
    return alignment.verbatim()
        ? found() > 0
        : Verbs.agree(alignment)
            && slotsEmpty() == 0
            && alignment.unexplained().findAny().isEmpty()
            && alignment.missing().allMatch(word -> Things.labelsValue(alignment, word));
  }

  double wordsFound() {
    return damped(found());
  }

  double shareFound() {
    return (found() + 0.25) / (content().count() + 0.5);
  }

  /** The share of neighbouring words, small ones too, that are neighbours in the task. */
  double pairsFound() {
    Phrase wording = alignment.wording();
    Phrase task = alignment.task();
    int pairs = 0;
    int found = 0;
    for (int word = 1; word < wording.size(); word++) {
      if (!wording.get(word).isSlot() && !wording.get(word - 1).isSlot()) {
        pairs++;
        for (int at = 1; at < task.size(); at++) {
          if (wording.means(word, task, at) && wording.means(word - 1, task, at - 1)) {
            found++;
            break;
          }
        }
      }
    }
    return found / (pairs + 1.0);
  }

  double wordsMissing() {
    return damped(alignment.missing().count());
  }

  double wordsUnexplained() {
    return damped(unexplained().filter(at -> !looksLikeValue(at)).count());
  }

  double shareExplained() {
    return (found() + 0.25) / (found() + leftOver().count() + 0.5);
  }

  double valuesUnexplained() {
    return damped(unexplained().filter(this::looksLikeValue).count());
  }

  double sentencesUnexplained() {
    return damped(leftOver().count() - unexplained().count());
  }

  double plainWordsInValues() {
    return damped(taskContent().filter(at -> alignment.isValue(at) && !looksLikeValue(at)).count());
  }

  double slotsEmpty() {
    long placed = alignment.template().slots().stream().filter(Template.Slot::isPlaced).count();
    long filled =
        alignment.fillings().stream().filter(filling -> filling.slot().isPlaced()).count();
    return (placed - filled) / (placed + 1.0);
  }

  double meaning() {
    return meanings.map(m -> Vectors.cosine(m.task().whole(), m.wording().whole())).orElse(0.0);
  }

  double meaningWithoutNames() {
    return meanings.map(m -> Vectors.cosine(m.bare().whole(), m.wording().whole())).orElse(0.0);
  }

  double meaningWithoutValues() {
    Phrase wording = alignment.wording();
    return meanings
        .map(
            m ->
                Vectors.cosine(
                    m.task()
                        .of(
                            alignment
                                .task()
                                .positions()
                                .filter(at -> !alignment.isValue(at) && !looksLikeValue(at))),
                    m.wording().of(wording.positions().filter(at -> !wording.get(at).isSlot()))))
        .orElse(0.0);
  }

  /** How near the task comes to each word of the wording, on average. */
  double meaningFound() {
    return meanings
        .map(
            m ->
                content()
                    .mapToDouble(
                        word ->
                            alignment.isFound(word)
                                ? 1
                                : nearest(m.wording(), word, m.task(), taskContent()))
                    .average()
                    .orElse(0))
        .orElse(0.0);
  }

  /** How near the wording comes to each word of the task that is no value, on average. */
  double meaningExplained() {
    return meanings
        .map(
            m ->
                taskContent()
                    .filter(at -> !looksLikeValue(at) && !alignment.isValue(at))
                    .mapToDouble(
                        at ->
                            alignment.anchors().contains(at)
                                ? 1
                                : nearest(
                                    m.task(), at, m.wording(), alignment.wording().positions()))
                    .average()
                    .orElse(0))
        .orElse(0.0);
  }

  double meaningOfPlainWords() {
    return meanings
        .map(
            m ->
                taskContent()
                    .filter(at -> !looksLikeValue(at))
                    .mapToDouble(
                        at -> nearest(m.task(), at, m.wording(), alignment.wording().positions()))
                    .average()
                    .orElse(0))
        .orElse(0.0);
  }

  private static double damped(long count) {
    return Math.log1p((double) count);
  }

  private static double nearest(Meaning one, int at, Meaning other, IntStream positions) {
    return positions.mapToDouble(there -> one.likeness(at, other, there)).max().orElse(0);
  }

  private long found() {
    return content().filter(alignment::isFound).count();
  }

  private IntStream content() {
    return alignment.wording().positions().filter(alignment.wording()::isContent);
  }

  private IntStream taskContent() {
    return alignment.task().positions().filter(alignment.task()::isContent);
  }

  private IntStream unexplained() {
    return leftOver()
        .filter(
            at -> alignment.task().get(at).sentence() == 0 || alignment.isInMatchedSentence(at));
  }

  /** "The page of" and "in the current folder" say where, and ask for nothing more. */
  private IntStream leftOver() {
    Phrase task = alignment.task();
    return alignment
        .unexplained()
        .filter(at -> !task.get(at).word().equals("page"))
        .filter(at -> at == 0 || !task.get(at - 1).word().equals("current"));
  }

  private boolean looksLikeValue(int at) {
    return alignment.task().get(at).looksLikeValue();
  }
}
