package dev.baton.recipe.matching;

/**
 * The measurements from comparing one task with one candidate, which {@link Scoring} turns into a
 * score.
 *
 * @param complete whether the task is verbatim, or asks for the same change with no unmatched words
 * @param vetoed whether a {@link VetoRule} forbids serving the candidate
 * @param sameChange whether both ask for the same change
 * @param sameKind 1 if both read or both write, -1 if one reads and the other writes, 0 if the task
 *     does not say
 * @param lead how far the candidate's similarity exceeds the baseline of the site's other
 *     candidates
 */
record Evidence(
    boolean verbatim,
    boolean complete,
    boolean vetoed,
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
        VetoRule.anyApplies(alignment, writes),
        sameChange,
        writes ? asksToWrite : -asksToWrite,
        words,
        meaning,
        0);
  }

  Evidence withBaseline(double baseline) {
    return new Evidence(
        verbatim,
        complete,
        vetoed,
        sameChange,
        sameKind,
        words,
        meaning,
        meaning.overall() - baseline);
  }
}
