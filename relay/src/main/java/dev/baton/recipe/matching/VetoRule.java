package dev.baton.recipe.matching;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Rules that forbid serving a recipe, however similar the words are. An embedding rates "enable"
 * and "disable" as nearly the same, so weights could not do this. Each rule has one test for
 * recipes that read and one for recipes that write.
 */
enum VetoRule {
  /** "Disable" for "enable", "delete" for "show", "don't send" for "send". */
  OTHER_ACTION(VerbComparison::differForReading, VerbComparison::differForWriting),
  /** "Private" for "public", "unread" for "read". */
  OPPOSITE_WORD(VetoRule::hasOppositeWord, VetoRule::hasOppositeWord),
  /** "From savings to checking" for "from checking to savings". */
  OTHER_DIRECTION(VetoRule::swapsDirection, VetoRule::swapsDirection),
  /** Only one of the two has a "not", an "off" or an "out", or has "from" for "to". */
  NEGATED(alignment -> false, Polarity::differs),
  /**
   * "Delete the repository" for "delete the issue", "my oldest paid bill" for "my oldest open
   * bill".
   */
  OTHER_OBJECT(ObjectComparison::differInKind, ObjectComparison::differ);

  private static final Pattern REVERSING_PREFIX = Pattern.compile("un|dis|de|non|in|anti");

  @SuppressWarnings("ImmutableEnumChecker") // Stateless functions.
  private final Predicate<Alignment> forReading;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Predicate<Alignment> forWriting;

  VetoRule(Predicate<Alignment> forReading, Predicate<Alignment> forWriting) {
    this.forReading = forReading;
    this.forWriting = forWriting;
  }

  static boolean anyApplies(Alignment alignment, boolean writes) {
    return Arrays.stream(values())
        .anyMatch(rule -> (writes ? rule.forWriting : rule.forReading).test(alignment));
  }

  private static boolean hasOppositeWord(Alignment alignment) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    return !alignment.verbatim()
        && wording
            .positions()
            .filter(word -> !wording.get(word).isSlot() && !wording.isVerb(word))
            .anyMatch(
                word ->
                    task.positions()
                        .filter(at -> !task.isVerb(at) && areOpposite(wording, word, task, at))
                        .filter(at -> !task.get(at).isQuoted() || !alignment.isValue(at))
                        .anyMatch(
                            at -> !occursIn(task, at, wording) && !occursIn(wording, word, task)));
  }

  private static boolean areOpposite(Phrase wording, int word, Phrase task, int at) {
    String one = wording.get(word).stem();
    String other = task.get(at).stem();
    return reverses(one, other)
        || reverses(other, one)
        || wording.senses(word).stream().anyMatch(s -> task.senses(at).contains(s.opposite()));
  }

  private static boolean reverses(String longer, String stem) {
    return stem.length() >= 3
        && longer.endsWith(stem)
        && REVERSING_PREFIX.matcher(longer.substring(0, longer.length() - stem.length())).matches();
  }

  /** Whether the other text also has this word's senses, or the word itself if it has none. */
  private static boolean occursIn(Phrase phrase, int at, Phrase other) {
    Set<Sense> senses = phrase.senses(at);
    return other
        .positions()
        .anyMatch(
            there ->
                senses.isEmpty()
                    ? phrase.hasSameMeaning(at, other, there)
                    : other.senses(there).stream().anyMatch(senses::contains));
  }

  private static boolean swapsDirection(Alignment alignment) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    return !alignment.verbatim()
        && (movesTo(wording, task, "from", "to") || movesTo(wording, task, "to", "from"));
  }

  private static boolean movesTo(Phrase wording, Phrase task, String one, String other) {
    Set<String> kept = stemsAfter(task, one);
    Set<String> moved = stemsAfter(task, other);
    return stemsAfter(wording, one).stream()
        .anyMatch(
            stem ->
                moved.contains(stem)
                    && !kept.contains(stem)
                    && !stemsAfter(wording, other).contains(stem));
  }

  /** The first word after each use of a preposition, articles aside. */
  private static Set<String> stemsAfter(Phrase phrase, String preposition) {
    return phrase
        .positions()
        .filter(at -> phrase.get(at).word().replace("into", "to").equals(preposition))
        .boxed()
        .flatMap(
            at ->
                phrase.tokens.stream()
                    .skip(at + 1L)
                    .dropWhile(token -> token.is(FunctionWordRole.DETERMINER))
                    .limit(1))
        .map(Token::stem)
        .collect(toSet());
  }
}
