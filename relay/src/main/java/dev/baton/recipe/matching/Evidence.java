package dev.baton.recipe.matching;

/**
 * All that is known of one task against one candidate.
 *
 * @param complete the very wording, or the same change in other words with nothing left over
 * @param objected whether a rule forbids serving it
 * @param sameChange whether both ask for the same change
 * @param sameKind 1 if both read or both write, -1 if one does each, 0 if the task does not say
 * @param lead by how much the candidate is more like the task than the site's others are
 */
record Evidence(
    boolean verbatim,
    boolean complete,
    boolean objected,
    boolean sameChange,
    int sameKind,
    Overlap words,
    Similarity meaning,
    double lead) {

  static Evidence of(Alignment alignment, boolean writes, Overlap words, Similarity meaning) {
    boolean sameChange = VerbComparison.agree(alignment);
    boolean complete =
        alignment.verbatim()
            ? words.found() > 0
            : sameChange
                && words.emptySlots() == 0
                && alignment.unexplained().findAny().isEmpty()
                && alignment
                    .missing()
                    .allMatch(word -> ObjectComparison.labelsValue(alignment, word));
    Phrase task = alignment.task();
    int asksToWrite = task.asksForChange() ? 1 : task.asksOnlyToRead() ? -1 : 0;
    return new Evidence(
        alignment.verbatim(),
        complete,
        Objection.holds(alignment, writes),
        sameChange,
        writes ? asksToWrite : -asksToWrite,
        words,
        meaning,
        0);
  }

  Evidence among(double crowd) {
    return new Evidence(
        verbatim,
        complete,
        objected,
        sameChange,
        sameKind,
        words,
        meaning,
        meaning.overall() - crowd);
  }
}
