package dev.baton.recipe.matching;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a text into {@link Token}s. A phrase of {@code words.txt}, such as "look up", is one. */
final class Tokenizer {
  /** The rest of a longer text is not read. */
  static final int MAX_TOKENS = 500;

  /** Scripts without spaces get one token for each character. */
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

  static final String LETTER = "[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]";

  /** A slot, a listed phrase, a symbol or the ending of "Ana's". */
  private static final String SPECIAL =
      "\\{[^{}]{1,100}+}|(?:%s)(?=[.,?!]*+(?!\\S))|[%s\\p{So}\\p{Sc}%%…]|(?<=[\\p{L}}])['’][sd]\\b|"
          .formatted(Vocabulary.phrasePattern(), UNSPACED);

  /** Punctuation inside an address, a number or a contraction does not end a word. */
  private static final Pattern WORD =
      pattern(SPECIAL, "L++(?:(?:[/@_:+=&?%~#.-]{1,3}|,(?=\\d{3})|['’](?![sd]\\b))L++)*+");

  private static final Pattern WORD_PART =
      pattern(SPECIAL, "\\d++(?:[.,]\\d++)*+|[L&&\\D]++|(?<=[L}])[/@_:.-](?=[L{])");
  private static final Pattern QUOTATION =
      pattern(
          "“[^“”]++”|‘[^‘’]++’|«[^«»]++»|`[^`]++`|",
          "(?<!L)(?:\"(?:[^\"]++|(?<=L)\"(?=L))++\"|'(?:[^']++|(?<=L)'(?=L))++')(?!L)");
  private static final Pattern SLOT_IN_WORD = Pattern.compile("[\\w}][/@_:.-]?\\{|}[/@_:.-]?\\w");
  private static final Pattern CODE =
      Pattern.compile("[\\p{N}\\p{Sc}%…/@_:.=]|^(?:" + Vocabulary.NUMBER_WORD + ")$");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<!\\b(?:\\p{L}|(?i:st|mrs?|ms|dr|no|vs|inc)))[.?!]\\S{0,3}\\s|[。？！\\n]");
  private static final Pattern ANSWER_FORMAT =
      Pattern.compile(
          "(?i)(?<=[.?!)\"] )(?:return|answer|respond|output|format)\\b(?=(?:[^.]|\\.\\S){0,100}?"
              + "\\b(?:format|value|objects?|strings?|numbers?(?! of)|integers?|boolean"
              + "|true|null|json|as a list|additional details)\\b)");

  private Tokenizer() {}

  /** The host lets "on Wikipedia" count as a courtesy. A task's braces mark no slots. */
  static Phrase task(String text, String host, boolean splitsWords) {
    String names =
        Splitter.onPattern("[.:]")
            .splitToStream(host.replace("-", ""))
            .filter(label -> label.matches("[a-z0-9]{4,63}"))
            .map(label -> "|" + String.join("[ -]?", label.split("")) + "(?:\\.[a-z]{2,6})?")
            .collect(joining());
    var site =
        Pattern.compile(
            "(?i)(?:\\b(?:on|in|at) |(?<=search ))(?:the |this )?(?:(?:web)?site|wiki%s|%s)(?=[.,?!]*(?:$| for | please)|[.,?!] )"
                .formatted(names, Pattern.quote(host.isEmpty() ? "site" : host)));
    return new Phrase(
        text, tokens(text.replace('{', '('), splitsWords, spans(site, text)), splitsWords);
  }

  static Phrase wording(String text) {
    boolean splitsWords = SLOT_IN_WORD.matcher(text).find();
    return new Phrase(text, tokens(text, splitsWords, new int[text.length()]), splitsWords);
  }

  private static List<Token> tokens(String text, boolean splitsWords, int[] siteNames) {
    int[] quotes = spans(QUOTATION, text);
    var ends = SENTENCE_END.matcher(text).useTransparentBounds(true);
    var formats = ANSWER_FORMAT.matcher(text).useTransparentBounds(true);
    var tokens = new ArrayList<Token>();
    int sentence = 0;
    boolean aboutFormat = false;
    var words = (splitsWords ? WORD_PART : WORD).matcher(text).results().limit(MAX_TOKENS);
    for (MatchResult found : words.toList()) {
      int start = found.start();
      int quote = quotes[start];
      Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
      boolean opensSentence =
          last == null
              || ((quote == 0 || quote != last.quote())
                  && ends.region(/* start= */ last.end(), /* end= */ start).find());
      if (opensSentence) {
        sentence++;
        aboutFormat = formats.region(start, text.length()).lookingAt();
      }
      boolean opensClause =
          last == null
              || opensSentence
              || last.role() == Role.COURTESY
              || last.role() == Role.CONJUNCTION
              || text.substring(last.end(), start).matches(".*[,;:].*");
      String raw = found.group();
      String word = raw.toLowerCase(Locale.ROOT).replace('’', '\'');
      Role role = Vocabulary.role(word, opensClause);
      boolean isValue = quote > 0 || looksLikeValue(raw, opensSentence);
      if (raw.startsWith("{")) {
        word = raw.substring(1, raw.length() - 1);
        role = Role.SLOT;
        isValue = false;
      } else if (aboutFormat) {
        role = Role.FORMAT;
      } else if (quote == 0 && siteNames[start] > 0) {
        role = Role.COURTESY;
      } else if (quote > 0 || (isValue && role != Role.NEGATION)) {
        role = Role.CONTENT;
      }
      String stem = Vocabulary.stem(word);
      Set<String> senses = Vocabulary.senses(word);
      tokens.add(new Token(word, stem, senses, role, isValue, start, found.end(), sentence, quote));
    }
    return tokens;
  }

  private static boolean looksLikeValue(String raw, boolean opensSentence) {
    boolean capital = raw.chars().skip(opensSentence ? 1 : 0).anyMatch(Character::isUpperCase);
    return CODE.matcher(raw).find() || (capital && !raw.matches("I(?: .*)?"));
  }

  /** For each character in a match, the offset after the match's first character. Otherwise 0. */
  private static int[] spans(Pattern pattern, String text) {
    var spans = new int[text.length()];
    pattern
        .matcher(text)
        .results()
        .forEach(found -> Arrays.fill(spans, found.start(), found.end(), found.start() + 1));
    return spans;
  }

  /** In the second part, L stands for a {@link #LETTER}. */
  private static Pattern pattern(String first, String second) {
    return Pattern.compile(first + second.replace("L", LETTER));
  }
}
