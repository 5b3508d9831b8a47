package dev.baton.recipe;

import dev.baton.protocol.SharedRules;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classifies labels, field names and values by their text alone. */
public final class TextHeuristics {
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+");
  private static final Pattern IRREVERSIBLE =
      Pattern.compile("(?iU)\\b" + SharedRules.IRREVERSIBLE_PHRASE_PATTERN + "\\b");
  private static final Pattern SESSION_FIELD_NAME =
      Pattern.compile(
          "(?i)utm_.*|_ga|_gl|mc_[ce]id|(?:fb|g|d|ms|y)clid|ref_?src|sid|sig|signature|__viewstate.*|__eventvalidation|auth|api_?key"
              + "|.*(?:csrf|xsrf|token|sectok|nonce|sess(?:ion)?_?(?:id|key)?|secret|form_key|form_build_id)");
  private static final Pattern PATH_SESSION =
      Pattern.compile("(?i);\\w*sess(?:ion)?_?(?:id|key)?=[^/?#&]*");
  private static final Pattern QUERY_FIELD = Pattern.compile("[?&\"']([\\w.-]{1,64})=");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern LONG_RUN = Pattern.compile("[A-Za-z0-9]{16,}");
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036f]");

  private TextHeuristics() {}

  /** The words of a label, an identifier or a URL, with single spaces between them. */
  public static String words(String text) {
    return String.join(" ", WORD_BREAK.split(text)).strip();
  }

  /** The {@link #words} in lower case and without accents, as sites spell them in an id or path. */
  public static String foldedWords(String text) {
    String words = words(Normalizer.normalize(text, Normalizer.Form.NFC));
    String bare = ACCENT.matcher(Normalizer.normalize(words, Normalizer.Form.NFD)).replaceAll("");
    return Normalizer.normalize(bare, Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT)
        .replace("ß", "ss")
        .replace("æ", "ae")
        .replace("œ", "oe")
        .replace('ø', 'o')
        .replace('ł', 'l')
        .replace('đ', 'd');
  }

  /** Whether a control with these words does something that cannot be taken back. */
  public static boolean readsIrreversible(String text) {
    return IRREVERSIBLE.matcher(words(text)).find();
  }

  /** Whether a query field is session-specific: a tracking id, a session id or a CSRF token. */
  public static boolean isSessionField(String name, String value) {
    return isSessionFieldName(name) || looksLikeToken(value);
  }

  /** Whether a query field's name marks it as session-specific. */
  public static boolean isSessionFieldName(String name) {
    return SESSION_FIELD_NAME.matcher(name).matches();
  }

  /** Removes a session id such as {@code ;jsessionid=1} from a URL or a part of one. */
  public static String withoutSessionId(String url) {
    return PATH_SESSION.matcher(url).replaceAll("");
  }

  /** Whether a text, such as a locator, contains a session id, a CSRF field or a random token. */
  public static boolean containsSessionId(String text) {
    return PATH_SESSION.matcher(text).find()
        || looksLikeToken(text)
        || QUERY_FIELD
            .matcher(text)
            .results()
            .anyMatch(field -> isSessionFieldName(field.group(1)));
  }

  /** Whether some part of the text is too random to be a word or a number. */
  public static boolean looksLikeToken(String text) {
    return tokensIn(text).findAny().isPresent();
  }

  /** The parts of the text that {@link #looksLikeToken look like tokens}. */
  public static Stream<String> tokensIn(String text) {
    return Stream.concat(
        UUID.matcher(text).results().map(MatchResult::group),
        LONG_RUN
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .filter(run -> DIGITS.matcher(run).results().count() >= 3));
  }
}
