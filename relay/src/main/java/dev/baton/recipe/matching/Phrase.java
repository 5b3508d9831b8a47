package dev.baton.recipe.matching;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A parsed task or stored wording: its tokens, their senses, and its clauses. */
final class Phrase {
  /** Bounds the work that one text can cause. */
  static final int MAX_LENGTH = 4_000;

  private static final Set<String> ANSWER_FORMAT_VERBS =
      Set.of("return", "output", "format", "round", "respond", "answer");

  final String text;
  final List<Token> tokens;
  final List<Clause> clauses;
  private final List<Set<Sense>> senses = new ArrayList<>();
  private final boolean[] content;
  private final boolean[] verb;
  private final boolean[] generic;

  private Phrase(String text, List<Token> all) {
    this.text = text;
    tokens = withoutAsides(text, all);
    clauses = ClauseParser.parse(tokens);
    content = new boolean[tokens.size()];
    verb = new boolean[tokens.size()];
    generic = new boolean[tokens.size()];
    for (int at = 0; at < size(); at++) {
      senses.add(new HashSet<>());
      content[at] = !get(at).isFunctionWord() && !get(at).isSlot();
      generic[at] =
          !get(at).looksLikeValue() && (get(at).is(FunctionWordRole.GENERIC) || isRemark(at));
    }
    clauses.stream()
        .filter(clause -> !clause.senses().isEmpty())
        .forEach(clause -> clause.positions().forEach(at -> verb[at] = true));
    readWords();
    clauses.forEach(this::readVerb);
  }

  static Phrase ofTask(String task) {
    String text = truncate(task);
    return new Phrase(text, Tokenizer.ofTask(text));
  }

  static Phrase ofWording(String wording) {
    String text = truncate(wording);
    return new Phrase(text, Tokenizer.ofWording(text));
  }

  int size() {
    return tokens.size();
  }

  IntStream positions() {
    return IntStream.range(0, size());
  }

  IntStream content() {
    return positions().filter(this::isContent);
  }

  boolean asksForChange() {
    return clauses.stream().anyMatch(clause -> clause.mayWrite() && !clause.mayRead());
  }

  boolean asksOnlyToRead() {
    return !clauses.isEmpty()
        && clauses.stream().allMatch(clause -> clause.mayRead() && !clause.mayWrite());
  }

  Token get(int at) {
    return tokens.get(at);
  }

  Set<Sense> senses(int at) {
    return senses.get(at);
  }

  /** Whether the word helps to say which task is meant. */
  boolean isContent(int at) {
    return content[at];
  }

  boolean isVerb(int at) {
    return verb[at];
  }

  /** Whether the word introduces a value: "called", "saying", "about". */
  boolean isLabel(int at) {
    Set<Sense> meant = senses(at);
    return !get(at).looksLikeValue()
        && (meant.contains(Sense.NAME)
            || meant.contains(Sense.TEXT)
            || meant.contains(Sense.ABOUT));
  }

  /** Whether any task could have the word: "page", "details", "the current folder", "(if any)". */
  boolean isGeneric(int at) {
    return generic[at];
  }

  boolean endsSentence(int at) {
    return at + 1 == size() || get(at + 1).sentence() != get(at).sentence();
  }

  /** Whether word {@code at} and the other phrase's word {@code there} share a stem or sense. */
  boolean hasSameMeaning(int at, Phrase other, int there) {
    return get(at).stem().equals(other.get(there).stem())
        || (!senses(at).isEmpty() && !Collections.disjoint(senses(at), other.senses(there)));
  }

  private boolean isRemark(int at) {
    int start = get(at).start();
    return text.lastIndexOf('(', start) > text.lastIndexOf(')', start)
        || (at > 2
            && get(at - 1).word().equals("current")
            && get(at - 3).is(FunctionWordRole.PREPOSITION));
  }

  private void readWords() {
    for (int at = 0; at < size(); at++) {
      var found = Lexicon.WORDS.findAt(tokens, at).orElse(null);
      if (found != null) {
        found.positions().forEach(position -> senses(position).addAll(found.senses()));
        content[found.last()] |= found.positions().stream().noneMatch(this::isContent);
        // "Called" and "saying" only introduce a value, whereas "name" and "text" are content
        // words.
        content[at] &= !(isLabel(at) && get(at).word().matches(".*(ed|ing)|says|about"));
        at = found.last();
      }
    }
  }

  /** A verb of several words counts as one content word. Synonyms of "show" do not count. */
  private void readVerb(Clause clause) {
    if (clause.senses().isEmpty() || get(clause.position()).is(FunctionWordRole.QUESTION)) {
      return;
    }
    boolean counted = clause.senses().contains(Sense.SHOW);
    for (int at : clause.positions()) {
      if (!get(at).is(FunctionWordRole.DETERMINER)) {
        if (at == Collections.min(clause.positions())) {
          senses(at).clear();
        }
        senses(at).addAll(clause.senses());
        content[at] = !counted;
        counted = true;
      }
    }
  }

  /** Leaves out later sentences that only say what form the answer should take. */
  private static List<Token> withoutAsides(String text, List<Token> tokens) {
    var kept = new ArrayList<Token>();
    for (int from = 0, to = 0; from < tokens.size(); from = to) {
      while (to < tokens.size() && tokens.get(to).sentence() == tokens.get(from).sentence()) {
        to++;
      }
      List<Token> sentence = tokens.subList(from, to);
      if (from == 0 || !isAside(text, sentence)) {
        kept.addAll(sentence);
      }
    }
    return kept;
  }

  private static boolean isAside(String text, List<Token> sentence) {
    if (sentence.stream().anyMatch(Token::isSlot)) {
      return false;
    }
    if (text.charAt(sentence.get(0).start() - 1) == '(') {
      return sentence.stream().noneMatch(token -> token.is(FunctionWordRole.NEGATION));
    }
    boolean condition = sentence.get(0).word().equals("if");
    return sentence.stream()
        .skip(condition ? 1 : 0)
        .dropWhile(
            token -> (condition && !token.afterPause()) || token.is(FunctionWordRole.LEAD_IN))
        .limit(1)
        .anyMatch(token -> ANSWER_FORMAT_VERBS.contains(token.word()));
  }

  private static String truncate(String text) {
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) : text;
  }
}
