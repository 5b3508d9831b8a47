package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the recipe that fits a task. One serves the whole relay, from any thread. */
public final class Matcher implements AutoCloseable {
  /** Of a site with more recipes, only this many with the most words in common are scored. */
  private static final int SHORTLIST = 48;

  private static final int CACHED_CHARACTERS = 200_000;
  private static final double TIE = 0.01;

  private record Stored(String wording, List<String> parameters) {}

  private final Model model;
  private final LoadingCache<Stored, Template> templates =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .weigher((Stored stored, Template template) -> 20 + stored.wording().length())
          .build(CacheLoader.from(stored -> Template.of(stored.wording(), stored.parameters())));

  Matcher(Model model) {
    this.model = model;
  }

  /** Costs nothing until {@link #model} is first called. */
  public static Matcher withModel() {
    return new Matcher(new Model(Embedder::new));
  }

  /** Goes by words alone, as on a platform where the model cannot load. */
  public static Matcher withoutModel(String reason) {
    return new Matcher(Model.unavailable(reason));
  }

  /** Whether a wording reads like a change, for where no recipe says so. */
  public static boolean readsLikeWriting(String wording) {
    return Phrase.ofWording(wording).acts.stream()
        .anyMatch(act -> act.mayWrite() && !act.mayRead());
  }

  /** Starts loading the model if nothing has yet, and waits for it no longer than this. */
  public ModelState model(Duration patience) {
    return model.await(patience);
  }

  /** Ranks one site's candidates. Never waits for the model: it is used if it is ready. */
  public <K> Ranking<K> rank(String task, List<Candidate<K>> candidates) {
    return rank(task, "", candidates);
  }

  /** With the site's host, "on Wikipedia" is known to be no part of a query. */
  public <K> Ranking<K> rank(String task, String host, List<Candidate<K>> candidates) {
    var question = new Question(Phrase.ofTask(task), model);
    var site = new SiteName(host);
    List<Match<K>> matches =
        shortlist(question.task, candidates).stream()
            .map(candidate -> match(question, site, candidate))
            .sorted(comparingDouble(match -> -match.score()))
            .toList();
    if (matches.isEmpty() || verdict(matches.get(0)) == Verdict.NONE) {
      return new Ranking<>(matches, Verdict.NONE, List.of());
    }
    Match<K> best = matches.get(0);
    return new Ranking<>(
        matches,
        verdict(best),
        matches.stream()
            .filter(match -> match.score() >= best.score() - TIE && verdict(match) != Verdict.NONE)
            .toList());
  }

  @Override
  public void close() {
    model.close();
  }

  private static Verdict verdict(Match<?> match) {
    if (match.score() >= Scoring.SURE) {
      return Verdict.SURE;
    }
    return match.score() >= Scoring.BORDERLINE && !match.candidate().writes()
        ? Verdict.BORDERLINE
        : Verdict.NONE;
  }

  private <K> Match<K> match(Question question, SiteName site, Candidate<K> candidate) {
    Template template = template(candidate);
    Evidence evidence = question.against(template, candidate.writes());
    double score = Scoring.of(evidence);
    Map<String, String> values = Values.of(evidence.alignment());
    return Search.fit(question.task, template, site)
        .filter(search -> !candidate.writes())
        .filter(search -> search.score() > score || template.slots().size() == 1)
        .map(search -> new Match<>(candidate, Math.max(score, search.score()), search.values()))
        .orElseGet(() -> new Match<>(candidate, score, values));
  }

  private <K> List<Candidate<K>> shortlist(Phrase task, List<Candidate<K>> candidates) {
    if (candidates.size() <= SHORTLIST) {
      return candidates;
    }
    Set<String> stems = new HashSet<>();
    Set<Sense> senses = new HashSet<>();
    task.tokens.forEach(token -> stems.add(token.stem()));
    task.positions().forEach(at -> senses.addAll(task.senses(at)));
    double[] overlap =
        candidates.stream()
            .mapToDouble(candidate -> overlap(template(candidate).phrase(), stems, senses))
            .toArray();
    return IntStream.range(0, overlap.length)
        .boxed()
        .sorted(comparingDouble(index -> -overlap[index]))
        .limit(SHORTLIST)
        .sorted()
        .map(candidates::get)
        .toList();
  }

  private static double overlap(Phrase wording, Set<String> stems, Set<Sense> senses) {
    return wording
            .positions()
            .filter(wording::isContent)
            .filter(
                at ->
                    stems.contains(wording.get(at).stem())
                        || wording.senses(at).stream().anyMatch(senses::contains))
            .count()
        / (wording.positions().filter(wording::isContent).count() + 1.0);
  }

  private Template template(Candidate<?> candidate) {
    return templates.getUnchecked(new Stored(candidate.wording(), candidate.parameters()));
  }
}
