package dev.baton.recipe.matching;

/** How much a content word says about which task is meant: all of 1, or next to nothing. */
record WordWeights(Alignment alignment, SiteName site) {
  private static final double SLIGHT = 0.2;

  double inTask(int at) {
    return of(alignment.task(), at);
  }

  double inWording(int word) {
    return !alignment.isFound(word) && ObjectComparison.labelsValue(alignment, word)
        ? SLIGHT
        : of(alignment.wording(), word);
  }

  private double of(Phrase phrase, int at) {
    return phrase.isIncidental(at) || site.isLabel(phrase.get(at)) ? SLIGHT : 1;
  }
}
