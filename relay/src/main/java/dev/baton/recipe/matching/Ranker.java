package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.reverseOrder;

import com.google.common.collect.Streams;
import dev.baton.recipe.matching.Similarity.Embedded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Ranks candidates for one task. The task is parsed and embedded once, and compared with each
 * wording once, however many lists are ranked. Not thread-safe.
 */
public final class Ranker {
  /**
   * The baseline is the fourth highest similarity, so that a few wordings of one task do not lower
   * each other's lead.
   */
  private static final int BASELINE_RANK = 3;

  /**
   * The typical baseline on a site with thirty recipes. As a minimum, it keeps a small site from
   * inflating the lead.
   */
  private static final double MIN_BASELINE = 0.38;

  private record CacheKey(String wording, List<String> parameters, boolean writes) {}

  /**
   * {@code search} is the result of {@link SearchMatcher}. It supplies the values if it scores
   * higher, or if the query is the only slot.
   */
  private record Comparison(
      Evidence evidence,
      Map<String, String> values,
      Optional<SearchMatcher.Fit> search,
      int slots) {
    <K> Match<K> match(Candidate<K> candidate, double baseline, Scoring scoring) {
      double score = scoring.of(evidence.withBaseline(baseline));
      return search
          .filter(fit -> fit.score() > score || slots == 1)
          .map(fit -> new Match<>(candidate, Math.max(score, fit.score()), fit.values()))
          .orElseGet(() -> new Match<>(candidate, score, values));
    }
  }

  private final Phrase task;
  private final SiteName site;
  private final ModelLoader model;
  private final Function<Candidate<?>, SlottedWording> templates;
  private final Optional<Embedded> taskEmbedding;
  private final Map<CacheKey, Comparison> compared = new HashMap<>();

  Ranker(
      Phrase task,
      SiteName site,
      ModelLoader model,
      Function<Candidate<?>, SlottedWording> templates) {
    this.task = task;
    this.site = site;
    this.model = model;
    this.templates = templates;
    taskEmbedding = model.ofTask(task);
  }

  public <K> Ranking<K> rank(List<Candidate<K>> candidates) {
    return rank(candidates, taskEmbedding.isPresent() ? Scoring.WITH_MODEL : Scoring.BY_WORDS);
  }

  <K> Ranking<K> rank(List<Candidate<K>> all, Scoring scoring) {
    List<Candidate<K>> candidates =
        new Shortlist(task, this::similarity).select(all, one -> templates.apply(one).phrase());
    List<Comparison> comparisons = candidates.stream().map(this::comparison).toList();
    double baseline = baseline(comparisons);
    return Ranking.of(
        Streams.zip(
                candidates.stream(),
                comparisons.stream(),
                (candidate, comparison) -> comparison.match(candidate, baseline, scoring))
            .sorted(comparingDouble(match -> -match.score()))
            .toList());
  }

  /** The evidence for each candidate, used to fit the weights. */
  <K> List<Evidence> evidence(List<Candidate<K>> candidates) {
    List<Comparison> comparisons = candidates.stream().map(this::comparison).toList();
    double baseline = baseline(comparisons);
    return comparisons.stream().map(one -> one.evidence().withBaseline(baseline)).toList();
  }

  private static double baseline(List<Comparison> comparisons) {
    return comparisons.stream()
        .map(comparison -> comparison.evidence().meaning().overall())
        .sorted(reverseOrder())
        .skip(BASELINE_RANK)
        .findFirst()
        .map(fourth -> Math.max(fourth, MIN_BASELINE))
        .orElse(MIN_BASELINE);
  }

  private Comparison comparison(Candidate<?> candidate) {
    return compared.computeIfAbsent(
        new CacheKey(candidate.wording(), candidate.parameters(), candidate.writes()),
        first -> compare(templates.apply(candidate), candidate.writes()));
  }

  private Comparison compare(SlottedWording template, boolean writes) {
    Alignment alignment = Alignment.of(task, template);
    var weights = new WordWeights(alignment, site);
    Similarity meaning =
        taskEmbedding
            .flatMap(
                one ->
                    model
                        .ofWording(template.phrase())
                        .map(other -> Similarity.of(alignment, weights, one, other)))
            .orElse(Similarity.UNKNOWN);
    return new Comparison(
        Evidence.of(alignment, writes, Overlap.of(alignment, weights), meaning),
        TaskValues.of(alignment),
        writes ? Optional.empty() : SearchMatcher.fit(task, template, site),
        template.slots().size());
  }

  private double similarity(Phrase wording) {
    return taskEmbedding
        .flatMap(one -> model.gistOf(wording).map(one.gist()::similarity))
        .orElse(0.0);
  }
}
