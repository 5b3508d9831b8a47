package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Limits the work on a large site by choosing which candidates are compared in full. */
final class Shortlist {
  private static final int BY_WORDS = 24;
  private static final int BY_MEANING = 24;

  /** Each candidate costs one inference, until its embedding is cached. */
  private static final int MAX_EMBEDDED = 300;

  private final Set<String> stems = new HashSet<>();
  private final Set<Sense> senses = new HashSet<>();
  private final ToDoubleFunction<Phrase> similarity;

  Shortlist(Phrase task, ToDoubleFunction<Phrase> similarity) {
    this.similarity = similarity;
    task.tokens.forEach(token -> stems.add(token.stem()));
    task.positions().forEach(at -> senses.addAll(task.senses(at)));
  }

  /**
   * Selects the candidates with the most words in common and, of the rest, the most similar by
   * embedding. Keeps the input order.
   */
  <T> List<T> select(List<T> all, Function<T, Phrase> wordingOf) {
    if (all.size() <= BY_WORDS + BY_MEANING) {
      return all;
    }
    List<Phrase> wordings = all.stream().map(wordingOf).toList();
    List<Integer> byWords =
        bestFirst(IntStream.range(0, all.size()).boxed(), at -> overlap(wordings.get(at)));
    List<Integer> byMeaning =
        bestFirst(
            byWords.stream().skip(BY_WORDS).limit(MAX_EMBEDDED),
            at -> similarity.applyAsDouble(wordings.get(at)));
    return Stream.concat(byWords.stream().limit(BY_WORDS), byMeaning.stream().limit(BY_MEANING))
        .sorted()
        .map(all::get)
        .toList();
  }

  private static List<Integer> bestFirst(Stream<Integer> indices, ToDoubleFunction<Integer> score) {
    record Scored(int index, double score) {}
    return indices
        .map(index -> new Scored(index, score.applyAsDouble(index)))
        .sorted(comparingDouble(Scored::score).reversed())
        .map(Scored::index)
        .toList();
  }

  private double overlap(Phrase wording) {
    long shared =
        wording
            .content()
            .filter(
                at ->
                    stems.contains(wording.get(at).stem())
                        || wording.senses(at).stream().anyMatch(senses::contains))
            .count();
    return shared / (wording.content().count() + 1.0);
  }
}
