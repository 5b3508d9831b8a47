package dev.baton.recipe.matching;

import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Detects words that reverse a change but barely affect a score: "not", "out", "from". */
final class Polarity {
  private static final Set<String> PARTICLES = Set.of("out", "back", "away", "down");
  private static final Set<String> TOWARDS = Set.of("to", "into", "onto");
  private static final Set<String> AWAY = Set.of("from");
  private static final Pattern UNDOING = Pattern.compile("stop|(cancel|remov|delet).*");

  private Polarity() {}

  static boolean differs(Alignment alignment) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    IntPredicate said = at -> !alignment.isValue(at) && alignment.isInMatchedSentence(at);
    return countReversals(wording, at -> true) != countReversals(task, said)
        || alignment.unexplained().filter(said).anyMatch(at -> isNegative(task, at))
        || alignment.fillings().stream().anyMatch(filling -> containsReversal(task, filling.span()))
        || (usesOnly(TOWARDS, AWAY, wording, at -> true) && usesOnly(AWAY, TOWARDS, task, said))
        || (usesOnly(AWAY, TOWARDS, wording, at -> true) && usesOnly(TOWARDS, AWAY, task, said));
  }

  private static long countReversals(Phrase phrase, IntPredicate counts) {
    return phrase.positions().filter(at -> isReversal(phrase, at)).filter(counts).count();
  }

  private static boolean isReversal(Phrase phrase, int at) {
    Token token = phrase.get(at);
    return (token.is(FunctionWordRole.NEGATION)
            || (!token.isSlot() && PARTICLES.contains(token.word())))
        && !phrase.isVerb(at);
  }

  /** Whether an unmatched word is negative, such as "cancellation" or "unread". */
  private static boolean isNegative(Phrase task, int at) {
    Token token = task.get(at);
    return !token.looksLikeValue()
        && !task.isVerb(at)
        && (token.word().matches("(un|non|dis).{2,}")
            || UNDOING.matcher(token.word()).matches()
            || Lexicon.VERBS.findAt(task.tokens, at).stream()
                .flatMap(found -> found.senses().stream())
                .anyMatch(sense -> !sense.positive()));
  }

  /**
   * Finds a reversing word at the edge of a value. A slot accepts any words, so "Follow {user}"
   * aligns with "Follow Ana no more".
   */
  private static boolean containsReversal(Phrase task, Span span) {
    List<Token> words = task.tokens.subList(span.from(), span.to());
    return words.stream().anyMatch(Token::looksLikeValue)
        && task.positions()
            .filter(at -> at == span.from() || (at >= span.to() - 2 && span.contains(at)))
            .filter(at -> !task.get(at).looksLikeValue())
            .anyMatch(at -> isReversal(task, at) || UNDOING.matcher(task.get(at).word()).matches());
  }

  private static boolean usesOnly(
      Set<String> one, Set<String> other, Phrase phrase, IntPredicate counts) {
    // Start at the verb, to skip the "to" of "I want to".
    int verb = phrase.clauses.isEmpty() ? 0 : phrase.clauses.get(0).position();
    List<String> words =
        phrase.positions().skip(verb).filter(counts).mapToObj(at -> phrase.get(at).word()).toList();
    return words.stream().anyMatch(one::contains) && words.stream().noneMatch(other::contains);
  }
}
