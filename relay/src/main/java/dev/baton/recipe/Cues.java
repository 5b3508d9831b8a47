package dev.baton.recipe;

import java.util.regex.Pattern;

/** What can be told of a control, a field or a value from its spelling alone. */
public final class Cues {
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+");
  private static final Pattern IRREVERSIBLE =
      Pattern.compile(
          "(?iU)\\b(?:pay|buy|purchase|donate|transfer|place (?:your |the )?order|order now|send|publish|confirm|approve|merge"
              + "|delete|remove|destroy|erase|revoke|deactivate|(?:un)?subscribe)\\b");
  private static final Pattern PASSING_NAME =
      Pattern.compile(
          "(?i)utm_.*|_ga|_gl|mc_[ce]id|(?:fb|g|d|ms|y)clid|ref_?src|sid|sig|signature|__viewstate.*|__eventvalidation|auth|api_?key"
              + "|.*(?:csrf|xsrf|token|nonce|sess(?:ion)?_?(?:id|key)?|secret|form_key|form_build_id)");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern LONG_RUN = Pattern.compile("[A-Za-z0-9]{16,}");
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private Cues() {}

  /** The words of a label, an identifier or a URL, with single spaces between them. */
  public static String words(String text) {
    return String.join(" ", WORD_BREAK.split(text)).strip();
  }

  /** Whether a control with these words does something that cannot be taken back. */
  public static boolean readsIrreversible(String text) {
    return IRREVERSIBLE.matcher(words(text)).find();
  }

  /** Whether a query field belongs to one visit: tracking, a session or a CSRF token. */
  public static boolean isPassing(String name, String value) {
    return PASSING_NAME.matcher(name).matches() || looksLikeToken(value);
  }

  /** Whether some part of the text is too random to be a word or a number. */
  public static boolean looksLikeToken(String text) {
    return UUID.matcher(text).find()
        || LONG_RUN
            .matcher(text)
            .results()
            .anyMatch(run -> DIGITS.matcher(run.group()).results().count() >= 3);
  }
}
