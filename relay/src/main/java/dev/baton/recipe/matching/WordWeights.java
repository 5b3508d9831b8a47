package dev.baton.recipe.matching;

/**
 * Weighs a content word by how much it identifies the task: 1, or 0.2 for a generic word, the
 * site's name or an omitted label.
 */
record WordWeights(Alignment alignment, SiteName site) {
  private static final double LOW_WEIGHT = 0.2;

  double inTask(int at) {
    return of(alignment.task(), at);
  }

  double inWording(int word) {
    return !alignment.isFound(word) && ObjectComparison.labelsValue(alignment, word)
        ? LOW_WEIGHT
        : of(alignment.wording(), word);
  }

  private double of(Phrase phrase, int at) {
    return phrase.isGeneric(at) || site.isLabel(phrase.get(at)) ? LOW_WEIGHT : 1;
  }
}
