package dev.baton.notify;

import java.util.regex.Pattern;

/**
 * The content of a webhook message, independent of the service's format.
 *
 * @param reason empty if the agent gave none
 */
record Message(Kind kind, String link, String agent, String identity, String reason) {
  enum Kind {
    NOTICE,
    REMINDER,
    TEST
  }

  /**
   * Spaces, line breaks and invisible characters, but not the joiners that some writing systems
   * need.
   */
  private static final Pattern BLANK =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Z}&&[^\\u200c\\u200d]]+");

  /** HTML reads a few entities even without their semicolon. */
  private static final Pattern STARTS_ENTITY = Pattern.compile("(?i)&(?=#|\\w+;|lt|gt|amp)");

  /** Doubled, these hide or strike out text, or start a block of code. */
  private static final Pattern DOUBLED = Pattern.compile("([|~])\\1+");

  static Message test(String link) {
    return new Message(Kind.TEST, link, "baton", "test", "This is a test.");
  }

  /** The message as one line, which cannot produce a mention or a disguised link in any service. */
  String sentence() {
    String text = neutralizeMarkup(reason);
    String says = text.isEmpty() ? "" : " The agent says: “" + text + "”";
    return switch (kind) {
      case NOTICE ->
          "%s needs you on %s.%s"
              .formatted(neutralizeMarkup(agent), neutralizeMarkup(identity), says);
      case REMINDER ->
          "Reminder: %s still needs you on %s.%s"
              .formatted(neutralizeMarkup(agent), neutralizeMarkup(identity), says);
      case TEST -> "This is a test from Baton. You will be told here when an agent needs you.";
    };
  }

  String text() {
    return sentence() + "\n" + link;
  }

  /**
   * Replaces markup characters with look-alikes. Escaping is not enough: each service escapes
   * differently, and Mattermost looks for mentions after it has decoded the escapes.
   */
  private static String neutralizeMarkup(String text) {
    String line = BLANK.matcher(text).replaceAll(" ").strip();
    return DOUBLED
        .matcher(STARTS_ENTITY.matcher(line).replaceAll("＆"))
        .replaceAll("$1")
        .replace('<', '‹')
        .replace('>', '›')
        .replace('[', '(')
        .replace(']', ')')
        .replace('`', '\'')
        .replace('@', '＠');
  }
}
