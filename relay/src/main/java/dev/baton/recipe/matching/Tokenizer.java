package dev.baton.recipe.matching;

import dev.baton.recipe.matching.Token.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a text into {@link Token}s, and marks its sentences and quotations. */
final class Tokenizer {
  /** Scripts without spaces get one token for each character. */
  static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

  private static final String LETTER = "[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]";
  private static final String CLITIC = "(?i:s|d|m|ll|ve|re)\\b";

  /** Punctuation inside a path, an address or a contraction, which does not end a token. */
  private static final String INNER_PUNCTUATION =
      "(?:[/@_:+=&?%~#-]{1,3}|\\.(?!\\p{Lu}\\p{Ll}++\\s)|['’\"](?!" + CLITIC + "))";

  private static final String WORD =
      String.join(
          "|",
          "[" + UNSPACED + "\\p{So}]",
          "(?<=[\\p{L}\\p{N}}])['’\"]" + CLITIC,
          LETTER + "++(?:" + INNER_PUNCTUATION + LETTER + "++)*+");
  private static final Pattern IN_TASK = Pattern.compile(WORD);
  private static final Pattern IN_WORDING = Pattern.compile("\\{[^{}]{1,100}+}|" + WORD);

  private static final Pattern QUOTATION =
      Pattern.compile(
          "(?<!L)(?:\"[^\"]++\"(?!L)|'(?:[^']|(?<=L)'(?=L))++'(?!L))|“[^”]++”|‘[^‘]+?’(?!L)|«[^»]++»|「[^」]++」|`[^`]++`"
              .replace("L", LETTER));
  private static final Pattern FULL_STOP = Pattern.compile("[.?!]\\S*\\s|^\\.$|[。？！\\n]");
  private static final Pattern ABBREVIATION =
      Pattern.compile("\\p{L}|st|mr|mrs|ms|dr|mt|no|vs|inc|e\\.g|i\\.e");
  private static final Pattern PAUSE = Pattern.compile("[,;:(–—，]|\\s-\\s");
  private static final Pattern CODE = Pattern.compile("[\\p{N}/@_:.=]");

  private Tokenizer() {}

  static List<Token> ofTask(String task) {
    return tokenize(task, IN_TASK);
  }

  /** Reads {@code {name}} as a slot. */
  static List<Token> ofWording(String wording) {
    return tokenize(wording, IN_WORDING);
  }

  private static List<Token> tokenize(String text, Pattern words) {
    List<MatchResult> quotations = QUOTATION.matcher(text).results().toList();
    var tokens = new ArrayList<Token>();
    int sentence = 0;
    int nextQuotation = 0;
    for (var found = words.matcher(text); found.find(); ) {
      while (nextQuotation < quotations.size()
          && quotations.get(nextQuotation).end() <= found.start()) {
        nextQuotation++;
      }
      int quote =
          nextQuotation < quotations.size() && quotations.get(nextQuotation).start() < found.start()
              ? nextQuotation
              : Token.UNQUOTED;
      String raw = found.group();
      boolean opens = tokens.isEmpty();
      boolean pause = opens;
      if (!opens) {
        Token previous = tokens.get(tokens.size() - 1);
        String between = text.substring(previous.end(), found.start());
        if (quote == Token.UNQUOTED || quote != previous.quote()) {
          opens = endsSentence(previous, between, raw);
          pause = opens || PAUSE.matcher(between).find();
          sentence += opens ? 1 : 0;
        }
      }
      Form form = formOf(raw, opens);
      String word =
          form == Form.SLOT
              ? raw.substring(1, raw.length() - 1)
              : raw.toLowerCase(Locale.ROOT).replace('’', '\'').replace('"', '\'');
      String stem = form == Form.SLOT ? raw : Stems.of(word);
      Set<FunctionWordRole> roles =
          form == Form.SLOT ? Set.of() : FunctionWordRole.BY_WORD.get(word);
      tokens.add(
          new Token(word, stem, form, roles, found.start(), found.end(), sentence, quote, pause));
    }
    return tokens;
  }

  private static boolean endsSentence(Token previous, String between, String next) {
    return FULL_STOP.matcher(between).find()
        && !((between.equals(". ") || between.equals("., "))
            && (Character.isDigit(next.charAt(0))
                || (!previous.isSlot() && ABBREVIATION.matcher(previous.word()).matches())));
  }

  private static Form formOf(String raw, boolean opensSentence) {
    if (raw.startsWith("{")) {
      return Form.SLOT;
    }
    if (CODE.matcher(raw).find()) {
      return Form.CODE;
    }
    boolean capital = raw.chars().skip(opensSentence ? 1 : 0).anyMatch(Character::isUpperCase);
    return capital && !raw.equals("I") ? Form.NAME : Form.PLAIN;
  }
}
