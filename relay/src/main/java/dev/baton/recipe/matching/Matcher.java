package dev.baton.recipe.matching;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the recipe that fits a task. One serves the whole relay, from any thread. */
public final class Matcher implements AutoCloseable {
  private static final Pattern SLOT = Pattern.compile("\\{([^{}]+)}");
  private static final Pattern SEARCH = Pattern.compile("(?i)(?:search for|look up) (.+)");

  private Matcher() {}

  /** Costs nothing until {@link #model} is first called. */
  public static Matcher withModel() {
    return new Matcher();
  }

  /** Goes by words alone, as on a platform where the model cannot load. */
  public static Matcher withoutModel(String reason) {
    return new Matcher();
  }

  /** Starts loading the model if nothing has yet, and waits for it no longer than this. */
  public ModelState model(Duration patience) {
    return new ModelState.Unavailable("this build has no embedding model");
  }

  /** Ranks one site's candidates. Never waits for the model: it is used if it is ready. */
  public <K> Ranking<K> rank(String task, List<Candidate<K>> candidates) {
    var matches =
        candidates.stream()
            .map(candidate -> match(task.strip(), candidate))
            .sorted(Comparator.comparingDouble(match -> -match.score()))
            .toList();
    var ties =
        matches.stream()
            .filter(match -> match.score() >= (match.candidate().writes() ? 0.7 : 0.4))
            .filter(match -> match.score() >= matches.get(0).score() - 0.02)
            .toList();
    if (ties.isEmpty() || !ties.get(0).equals(matches.get(0))) {
      return new Ranking<>(matches, Verdict.NONE, List.of());
    }
    return new Ranking<>(
        matches, ties.get(0).score() >= 0.7 ? Verdict.SURE : Verdict.BORDERLINE, ties);
  }

  @Override
  public void close() {}

  private static <K> Match<K> match(String task, Candidate<K> candidate) {
    var names = new ArrayList<String>();
    SLOT.matcher(candidate.wording()).results().forEach(slot -> names.add(slot.group(1)));
    var literals = List.of(SLOT.split(candidate.wording(), -1));
    var filled =
        Pattern.compile(
                literals.stream().map(Pattern::quote).collect(Collectors.joining("(.+?)")),
                Pattern.CASE_INSENSITIVE)
            .matcher(task);
    if (filled.matches()) {
      var values = new LinkedHashMap<String, String>();
      for (int i = 0; i < names.size(); i++) {
        values.put(names.get(i), filled.group(i + 1));
      }
      return new Match<>(candidate, 1, values);
    }
    var stored = words(String.join(" ", literals));
    var search = SEARCH.matcher(task);
    if (stored.contains("search") && candidate.parameters().size() == 1 && search.matches()) {
      return new Match<>(candidate, 0.9, Map.of(candidate.parameters().get(0), search.group(1)));
    }
    var asked = words(task);
    double shared = asked.stream().filter(stored::contains).count();
    return new Match<>(candidate, 2 * shared / (asked.size() + stored.size() + 1), Map.of());
  }

  private static Set<String> words(String text) {
    return Pattern.compile("(?U)\\W+")
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }
}
