package dev.baton.recipe.matching;

import java.util.function.ToDoubleFunction;

/** What a score is made of. None depends on a site's vocabulary, or on its other recipes. */
enum Feature {
  BIAS(evidence -> 1),
  VERBATIM(evidence -> evidence.alignment().verbatim() ? 1 : 0),
  WORDS_FOUND(Evidence::wordsFound),
  SHARE_FOUND(Evidence::shareFound),
  PAIRS_FOUND(Evidence::pairsFound),
  WORDS_MISSING(Evidence::wordsMissing),
  WORDS_UNEXPLAINED(Evidence::wordsUnexplained),
  SHARE_EXPLAINED(Evidence::shareExplained),
  VALUES_UNEXPLAINED(Evidence::valuesUnexplained),
  SENTENCES_UNEXPLAINED(Evidence::sentencesUnexplained),
  PLAIN_WORDS_IN_VALUES(Evidence::plainWordsInValues),
  SLOTS_EMPTY(Evidence::slotsEmpty),
  SAME_ACT(evidence -> Verbs.agree(evidence.alignment()) ? 1 : 0),
  OTHER_ACT(
      evidence -> evidence.objection().filter(Objection.OTHER_ACT::equals).isPresent() ? 1 : 0),
  OBJECTED(evidence -> evidence.objection().isPresent() ? 1 : 0),
  MEANING(Evidence::meaning),
  MEANING_WITHOUT_VALUES(Evidence::meaningWithoutValues),
  MEANING_WITHOUT_NAMES(Evidence::meaningWithoutNames),
  MEANING_FOUND(Evidence::meaningFound),
  MEANING_EXPLAINED(Evidence::meaningExplained),
  MEANING_OF_PLAIN_WORDS(Evidence::meaningOfPlainWords);

  @SuppressWarnings("ImmutableEnumChecker") // A stateless function.
  private final ToDoubleFunction<Evidence> measure;

  Feature(ToDoubleFunction<Evidence> measure) {
    this.measure = measure;
  }

  double in(Evidence evidence) {
    return measure.applyAsDouble(evidence);
  }
}
