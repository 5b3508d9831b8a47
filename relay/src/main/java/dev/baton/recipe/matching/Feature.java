package dev.baton.recipe.matching;

import static java.lang.Math.log1p;

import java.util.function.ToDoubleFunction;

/** The scoring model's inputs; see {@code weights.txt}. None depends on a site's vocabulary. */
enum Feature {
  BIAS(evidence -> 1),
  VERBATIM(evidence -> evidence.verbatim() ? 1 : 0),
  SAME_CHANGE(evidence -> evidence.sameChange() ? 1 : 0),
  SAME_KIND(Evidence::sameKind),
  WORDS_FOUND(evidence -> log1p(evidence.words().found())),
  SHARE_FOUND(evidence -> evidence.words().shareFound()),
  PAIRS_FOUND(evidence -> evidence.words().pairs()),
  WORDS_MISSING(evidence -> log1p(evidence.words().missing())),
  NONE_MISSING(evidence -> Math.exp(-2 * evidence.words().missing())),
  SHARE_EXPLAINED(evidence -> evidence.words().shareExplained()),
  WORDS_UNEXPLAINED(evidence -> log1p(evidence.words().unexplained())),
  VALUES_UNEXPLAINED(evidence -> log1p(evidence.words().unexplainedValues())),
  SENTENCES_UNEXPLAINED(evidence -> log1p(evidence.words().unexplainedElsewhere())),
  SLOTS_EMPTY(evidence -> evidence.words().emptySlots()),
  MEANING_OF_GIST(evidence -> evidence.meaning().gist()),
  MEANING_IN_CONTEXT(evidence -> evidence.meaning().inContext()),
  MEANING_FOUND(evidence -> evidence.meaning().found()),
  MEANING_EXPLAINED(evidence -> evidence.meaning().explained()),
  WORST_MISMATCH(evidence -> evidence.meaning().worstMismatch()),
  // Scaled to the range of the other features, since fitting regularises all weights equally.
  LEAD(evidence -> 3 * evidence.lead());

  @SuppressWarnings("ImmutableEnumChecker") // A stateless function.
  private final ToDoubleFunction<Evidence> measure;

  Feature(ToDoubleFunction<Evidence> measure) {
    this.measure = measure;
  }

  double valueFor(Evidence evidence) {
    return measure.applyAsDouble(evidence);
  }
}
