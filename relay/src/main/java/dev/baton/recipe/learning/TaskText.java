package dev.baton.recipe.learning;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a task's text says about the values of the work that was done for it. */
record TaskText(String text) {
  /** Labels of a site's features. In a task they say what to do, and are not values. */
  private static final Pattern SITE_FEATURE_LABEL =
      Pattern.compile(
          "(?i)(new|add|create|view|show|my|all|recent|edit|open|go to|sign|log) .*"
              + "|(setting|preference|profile|account|issue|order|detail|page|change|message)s?"
              + "|history|edit|search|next|previous|more|help|home|cart|checkout|inbox|contact");

  private static final Pattern QUOTED =
      Pattern.compile("(?U)(?<!\\w)[\"'“‘«]([^\"'“”‘’«»]+)[\"'”’»](?!\\w)");

  /** A run of capitalised words, or a word with a digit or with punctuation inside it. */
  private static final Pattern PROMINENT =
      Pattern.compile(
          "(?U)(?<=\\s)(?:\\w+(?:[.:@/_]\\w+)+|[\\w-]*\\d[\\w-]*|\\p{Lu}[\\w-]+(?: \\p{Lu}[\\w-]+)*)");

  private static final Pattern ORDINAL =
      Pattern.compile(
          "(?i)\\b(first|second|third|fourth|fifth|\\d+(st|nd|rd|th)|top|last|latest|newest|oldest|most recent)\\b(?! name)");

  /** Whether the task has the value after its verb. */
  boolean names(String value) {
    return !Spelling.wordsOf(value).isEmpty() && Spelling.isNamedIn(afterVerb(), value);
  }

  /** The text of a button or menu must stand out in the task, by quotes or by a capital. */
  boolean namesLabel(String label, boolean mustStandOut) {
    return quotedIn(text).anyMatch(label::equalsIgnoreCase)
        || (names(label)
            && !SITE_FEATURE_LABEL.matcher(label).matches()
            && (!mustStandOut
                || (afterVerb().contains(label) && !Character.isLowerCase(label.charAt(0)))));
  }

  /** The parts of the task that read as values: quoted texts, names, numbers and identifiers. */
  List<String> values() {
    return Stream.concat(
            quotedIn(text), PROMINENT.matcher(unquoted()).results().map(found -> found.group()))
        .distinct()
        .toList();
  }

  /** The {@link #values}, and the quoted parts of {@code typed} that the task names. */
  List<String> valuesFor(String typed) {
    return Stream.concat(quotedIn(typed).filter(this::names), values().stream())
        .distinct()
        .toList();
  }

  /** Whether the task picks an entry by its position, as in "the second row". */
  boolean hasOrdinal() {
    return ORDINAL.matcher(unquoted()).find();
  }

  /** Whether its ordinal surely counts entries, unlike that of "the last login of Ada". */
  boolean countsEntries() {
    return Pattern.compile(ORDINAL + "( \\w+)? (result|hit|match|row|entry|item|link|one)\\b")
        .matcher(unquoted())
        .find();
  }

  /** The "Rename" of a menu is not a value of "rename the file". */
  boolean namesLabelInItsCase(String label, boolean mustStandOut) {
    return namesLabel(label, mustStandOut) && (label.contains(" ") || text.contains(label));
  }

  boolean isQuestion() {
    return text.matches(
        "(?is)\\W*(who|what|when|where|which|how|is|are|does|did|(find|get|read|tell me|look up) (out|the|who|what|how))\\b.*");
  }

  boolean countsFromEnd() {
    return ORDINAL
        .matcher(text)
        .results()
        .anyMatch(found -> found.group().matches("(?i)last|latest|newest|oldest|most recent"));
  }

  private String unquoted() {
    return QUOTED.matcher(text).replaceAll(",");
  }

  private String afterVerb() {
    return text.strip().replaceFirst("^\\S+\\s", " ");
  }

  private static Stream<String> quotedIn(String text) {
    return QUOTED.matcher(text).results().map(found -> found.group(1));
  }
}
