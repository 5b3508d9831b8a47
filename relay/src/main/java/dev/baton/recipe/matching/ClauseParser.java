package dev.baton.recipe.matching;

import static java.util.stream.Collectors.toSet;

import dev.baton.recipe.matching.Lexicon.Found;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the verb that each clause of a request starts with. */
final class ClauseParser {
  /** Phrases that can precede the verb. Their words mean something else in isolation. */
  private static final List<List<String>> LEAD_INS =
      List.of(
          List.of("like", "to"),
          List.of("love", "to"),
          List.of("go", "ahead"),
          List.of("go", "and"),
          List.of("how", "to"),
          List.of("how", "do", "i"),
          List.of("how", "can", "i"),
          List.of("make", "sure"),
          List.of("be", "sure"),
          List.of("time", "to"));

  private static final Set<String> REVERSALS = Set.of("stop", "quit", "cease", "undo");

  /** Light verbs, whose object names the action: "leave a comment", "remove my star". */
  private static final Set<String> LIGHT_VERBS =
      Set.of(
          "add", "post", "leave", "give", "make", "write", "submit", "place", "put", "send", "drop",
          "create", "do", "run", "perform");

  private static final Set<String> REVERSING_LIGHT_VERBS =
      Set.of("remove", "cancel", "undo", "withdraw", "lift", "retract", "revoke", "end");

  /** Words that introduce a value: "a note saying buy milk" is not a request to buy. */
  private static final Set<String> VALUE_INTRODUCERS =
      Set.of("saying", "called", "named", "titled");

  private static final int MAX_OBJECT_DISTANCE = 4;

  private ClauseParser() {}

  static List<Clause> parse(List<Token> tokens) {
    var clauses = new ArrayList<Clause>();
    int at = 0;
    while (at < tokens.size()) {
      Token token = tokens.get(at);
      if (token.isQuoted() || !(token.afterPause() || token.is(FunctionWordRole.CONJUNCTION))) {
        at++;
        continue;
      }
      int start = at;
      boolean forbidden = false;
      for (int length; (length = leadInLength(tokens, at)) > 0 && at + length < tokens.size(); ) {
        forbidden |= tokens.get(at).is(FunctionWordRole.NEGATION);
        at += length;
      }
      boolean opensSentence = start == 0 || tokens.get(start - 1).sentence() != token.sentence();
      clauseAt(tokens, at, forbidden, opensSentence).ifPresent(clauses::add);
      at++;
    }
    return clauses;
  }

  private static int leadInLength(List<Token> tokens, int at) {
    for (List<String> words : LEAD_INS) {
      if (tokens.stream().skip(at).limit(words.size()).map(Token::word).toList().equals(words)) {
        return words.size();
      }
    }
    Token token = tokens.get(at);
    return token.is(FunctionWordRole.LEAD_IN) || token.is(FunctionWordRole.NEGATION) ? 1 : 0;
  }

  private static Optional<Clause> clauseAt(
      List<Token> tokens, int at, boolean forbidden, boolean opensSentence) {
    Token verb = tokens.get(at);
    if (verb.isQuoted() || verb.isSlot()) {
      return Optional.empty();
    }
    if (verb.is(FunctionWordRole.QUESTION)) {
      return opensSentence || verb.afterPause()
          ? Optional.of(new Clause(List.of(at), Set.of(Sense.SHOW), forbidden))
          : Optional.empty();
    }
    if (at + 1 < tokens.size() && tokens.get(at + 1).word().endsWith("ing")) {
      Optional<Found> gerund = Lexicon.VERBS.findAt(tokens, at + 1);
      if (gerund.isPresent() && (REVERSALS.contains(verb.word()) || verb.word().equals("start"))) {
        Set<Sense> senses = gerund.get().senses();
        return Optional.of(
            new Clause(
                List.of(at + 1, at),
                verb.word().equals("start") ? senses : reversed(senses),
                forbidden));
      }
    }
    Optional<Found> found = Lexicon.VERBS.findAt(tokens, at).filter(phrase -> !isInflected(verb));
    var positions = new ArrayList<>(found.map(Found::positions).orElse(List.of(at)));
    var senses = new HashSet<>(found.map(Found::senses).orElse(Set.of()));
    boolean reverses = REVERSING_LIGHT_VERBS.contains(verb.word());
    if (reverses || LIGHT_VERBS.contains(verb.word())) {
      objectOf(tokens, at)
          .ifPresent(
              object -> {
                positions.addAll(0, object.positions());
                senses.addAll(reverses ? reversed(object.senses()) : object.senses());
              });
    }
    return senses.isEmpty() && !forbidden && !(opensSentence && !verb.isFunctionWord())
        ? Optional.empty()
        : Optional.of(new Clause(positions, senses, forbidden));
  }

  /** An inflected verb, as in "I ordered" or "orders", is not a request. */
  private static boolean isInflected(Token verb) {
    String word = verb.word();
    return word.endsWith("ed")
        || (word.endsWith("ing") && !word.equals("bring"))
        || (word.endsWith("s") && !word.endsWith("ss") && !word.equals("thumbs"));
  }

  private static Optional<Found> objectOf(List<Token> tokens, int verb) {
    boolean determined = false;
    for (int at = verb + 1; at < Math.min(tokens.size(), verb + 1 + MAX_OBJECT_DISTANCE); at++) {
      Token token = tokens.get(at);
      if (token.is(FunctionWordRole.PREPOSITION)
          || token.afterPause()
          || VALUE_INTRODUCERS.contains(token.word())) {
        break;
      }
      if ((determined || at == verb + 1) && !token.looksLikeValue() && !token.isFunctionWord()) {
        Optional<Found> found =
            Lexicon.VERBS
                .findAt(tokens, at)
                .filter(object -> !object.senses().contains(Sense.SHOW))
                .filter(object -> !object.senses().contains(Sense.CREATE));
        if (found.isPresent()) {
          return found;
        }
      }
      determined |= token.is(FunctionWordRole.DETERMINER);
    }
    return Optional.empty();
  }

  private static Set<Sense> reversed(Set<Sense> senses) {
    return senses.stream().map(Sense::opposite).collect(toSet());
  }
}
