package dev.baton.recipe.matching;

import static java.util.stream.Collectors.toSet;

import dev.baton.recipe.matching.SlottedWording.Slot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Matches "look up cherry pie" to a recipe such as "Search pages". They share no word, and nearly
 * all of the task is a value, so searches have a small grammar of their own.
 */
final class SearchMatcher {
  record Fit(double score, Map<String, String> values) {}

  private static final Set<String> QUERY_NAMES =
      Set.of("q", "query", "search", "keyword", "keywords", "term", "terms", "search term", "s");

  /** Generic nouns that do not narrow a search. */
  private static final Set<String> GENERIC_NOUNS =
      Stream.of(
              "page",
              "article",
              "entry",
              "content",
              "result",
              "everything",
              "anything",
              "something",
              "information",
              "info",
              "item",
              "product",
              "term",
              "word",
              "phrase",
              "keyword",
              "text",
              "query",
              "search",
              "site",
              "website",
              "wiki",
              "full")
          .map(Stems::of)
          .collect(toSet());

  private static final Set<String> PLACE_PREPOSITIONS = Set.of("on", "in", "at", "within", "using");
  private static final int SHORT_PHRASE_WORDS = 4;

  private final Phrase task;
  private final Phrase wording;
  private final SiteName site;
  private int from;
  private int to;
  private boolean scopeNamed;
  private boolean otherScopeNamed;

  private SearchMatcher(Phrase task, Phrase wording, SiteName site) {
    this.task = task;
    this.wording = wording;
    this.site = site;
  }

  static Optional<Fit> fit(Phrase task, SlottedWording template, SiteName site) {
    if (task.clauses.isEmpty()
        || task.clauses.get(0).forbidden()
        || !task.clauses.get(0).senses().contains(Sense.SEARCH)) {
      return Optional.empty();
    }
    return querySlot(template)
        .flatMap(slot -> new SearchMatcher(task, template.phrase(), site).fit(slot));
  }

  private static Optional<Slot> querySlot(SlottedWording template) {
    Phrase wording = template.phrase();
    List<Slot> slots = template.slots();
    boolean searches =
        wording.positions().anyMatch(at -> wording.get(at).stem().equals("search"))
            || wording.clauses.stream().anyMatch(clause -> clause.senses().contains(Sense.SEARCH));
    if (!searches || slots.stream().filter(Slot::isPlaced).count() > 1) {
      return Optional.empty();
    }
    return slots.stream()
        .filter(
            slot ->
                slots.size() == 1
                    || slot.isPlaced()
                    || QUERY_NAMES.contains(SlottedWording.inWords(slot.name())))
        .findFirst();
  }

  private Optional<Fit> fit(Slot slot) {
    Clause clause = task.clauses.get(0);
    from = clause.positions().stream().mapToInt(at -> at + 1).max().orElseThrow();
    to = from;
    while (to < task.size() && !task.endsSentence(to - 1)) {
      to++;
    }
    boolean saysSearch = task.get(clause.position()).word().equals("search");
    dropSuffix();
    dropScopePrefix(saysSearch && !task.get(from - 1).word().equals("for"));
    boolean scoped = wording.positions().anyMatch(this::isScope);
    if (from >= to || (scoped && !scopeNamed && slot.isPlaced())) {
      return Optional.empty();
    }
    boolean plain =
        task.get(from).isQuoted()
            || (to - from <= SHORT_PHRASE_WORDS && !task.get(from).is(FunctionWordRole.DETERMINER))
            || IntStream.range(from, to)
                .allMatch(at -> task.get(at).looksLikeValue() || !task.isContent(at));
    double score;
    if (scopeNamed) {
      score = saysSearch || plain ? 0.97 : Scoring.BORDERLINE;
    } else if (scoped) {
      score = otherScopeNamed || !(saysSearch || plain) ? 0 : Scoring.BORDERLINE;
    } else if (saysSearch && !otherScopeNamed) {
      score = 0.95;
    } else {
      score = plain && !otherScopeNamed ? Scoring.SURE : Scoring.BORDERLINE + 0.01;
    }
    if (!saysSearch
        && !plain
        && task.positions().anyMatch(at -> task.get(at).word().equals("my"))) {
      return Optional.empty();
    }
    return Optional.of(
        new Fit(score, Map.of(slot.name(), TaskValues.text(task, new Span(from, to)))));
  }

  /** Drops trailing words such as "please", "and open the first result" and "on Wikipedia". */
  private void dropSuffix() {
    task.clauses.stream()
        .skip(1)
        .filter(clause -> clause.position() > from + 1 && clause.position() < to)
        .filter(clause -> !task.get(clause.position()).looksLikeValue())
        .filter(
            clause ->
                clause.position() + 1 < to && task.get(clause.position() + 1).isFunctionWord())
        .findFirst()
        .ifPresent(clause -> to = clause.position());
    while (to > from + 1 && isCourtesy(to - 1)) {
      to -= task.get(to - 1).word().equals("me") ? 2 : 1;
    }
    for (int at = to - 2; at > from && at >= to - 5; at--) {
      if (PLACE_PREPOSITIONS.contains(task.get(at).word())
          && !task.get(at).isQuoted()
          && isPlace(at)) {
        to = at;
        return;
      }
    }
  }

  private boolean isCourtesy(int at) {
    Token token = task.get(at);
    return !token.looksLikeValue()
        && (Set.of("please", "thanks", "and", "then", "here").contains(token.word())
            || (token.word().equals("me") && task.get(at - 1).word().equals("for")));
  }

  /**
   * Whether the preposition starts the place to search, as in "cherry pie on Wikipedia" but not
   * "Attack on Titan" or "cats on skateboards".
   */
  private boolean isPlace(int preposition) {
    Token before = task.get(preposition - 1);
    if (namesScope(preposition + 1, to)) {
      scopeNamed = true;
      return true;
    }
    return isWholeSite(preposition + 1, to)
        || before.isQuoted()
        || (task.get(preposition).word().equals("on")
            && !before.looksLikeValue()
            && site.host().isEmpty()
            && task.get(preposition + 1).form() == Token.Form.NAME);
  }

  /** Drops leading words such as "the wiki for", "for issues about" and "the term". */
  private void dropScopePrefix(boolean mayNamePlace) {
    if (mayNamePlace) {
      IntStream.range(from, Math.min(to - 1, from + SHORT_PHRASE_WORDS + 1))
          .filter(at -> task.get(at).word().equals("for") && !task.get(at).isQuoted())
          .findFirst()
          .ifPresent(this::dropScopeUpTo);
    }
    for (int at = from + 1; at < Math.min(to, from + SHORT_PHRASE_WORDS); at++) {
      boolean known = namesScope(from, at) || isWholeSite(from, at);
      if (task.get(at).isQuoted() && !task.get(from).isQuoted()) {
        if (known || task.get(at).quote() == task.get(to - 1).quote()) {
          dropScopeUpTo(at - 1, at);
        }
        return;
      }
      boolean joins = Set.of("on", "for", "with", "matching", "by").contains(task.get(at).word());
      if (at + 1 < to && known && (joins || (task.isLabel(at) && !task.isContent(at)))) {
        dropScopeUpTo(at);
        return;
      }
    }
    // "Find the user alice", "the cherry pie article".
    int noun = from < to && task.get(from).is(FunctionWordRole.DETERMINER) ? from + 1 : from;
    if (noun + 1 < to && !scopeNamed && namesScope(noun, noun + 1)) {
      dropScopeUpTo(noun, noun + 1);
    }
  }

  private void dropScopeUpTo(int separator) {
    dropScopeUpTo(separator - 1, separator + 1);
  }

  private void dropScopeUpTo(int lastOfScope, int firstOfQuery) {
    int end = lastOfScope + 1;
    scopeNamed |= namesScope(from, end);
    otherScopeNamed |=
        IntStream.range(from, end)
                .anyMatch(at -> task.isContent(at) && !task.get(at).looksLikeValue())
            && !isWholeSite(from, end);
    from = firstOfQuery;
  }

  private boolean namesScope(int start, int end) {
    int[] words = IntStream.range(start, end).filter(task::isContent).toArray();
    return words.length > 0
        && IntStream.of(words)
            .allMatch(
                at ->
                    !task.get(at).isQuoted()
                        && !GENERIC_NOUNS.contains(task.get(at).stem())
                        && wording
                            .positions()
                            .anyMatch(
                                word ->
                                    !wording.isVerb(word)
                                        && wording.hasSameMeaning(word, task, at)));
  }

  private boolean isWholeSite(int start, int end) {
    List<Token> words = task.tokens.subList(start, end);
    return site.isSpelledBy(words)
        || (words.stream().anyMatch(token -> GENERIC_NOUNS.contains(token.stem()))
            && words.stream()
                .allMatch(token -> token.isFunctionWord() || GENERIC_NOUNS.contains(token.stem())));
  }

  /** Whether the word narrows the recipe's search. A capitalised word is taken as the site. */
  private boolean isScope(int word) {
    Token token = wording.get(word);
    return wording.isContent(word)
        && !wording.isVerb(word)
        && !token.looksLikeValue()
        && !GENERIC_NOUNS.contains(token.stem())
        && token.word().length() > 2
        && !site.isSpelledBy(List.of(token));
  }
}
