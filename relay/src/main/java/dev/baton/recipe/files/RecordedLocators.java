package dev.baton.recipe.files;

import dev.baton.recipe.Template;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds a recorded step's locators so that they contain no typed value. */
record RecordedLocators(TypedValues typed) {
  private static final String TEXT = "text=";
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'";
  private static final String NAME = "(?:[-\\w\\P{ASCII}]++|\\\\\\p{XDigit}{1,6} ?|\\\\.)++";

  /** Matches an attribute test, an id or a class. Group 1 is the prefix and group 2 the value. */
  private static final Pattern PART =
      Pattern.compile("(\\[[\\w-]+[~|^$*]?=|[#.])(" + STRING + "|" + NAME + ")");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\p{XDigit}{1,5}) ?|(.))");

  /**
   * Tries the recorded selectors, then accessible names, then guessed slots, and returns the first
   * set that is not empty. Locators with a parameter come first.
   */
  List<String> of(RecordedStep step) {
    Selectors selectors = step.selectors();
    List<String> recorded = selectors.locators();
    List<String> byName = selectors.locatorsByName(step.is("change"));
    return Stream.of(
            recorded.stream().map(this::withSlots),
            byName.stream().map(this::withSlots),
            recorded.stream().map(this::withGuessedSlots))
        .map(
            kind ->
                kind.filter(locator -> !containsValue(locator))
                    .distinct()
                    .sorted(Comparator.comparing(locator -> Template.namesIn(locator).isEmpty()))
                    .toList())
        .filter(kind -> !kind.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** CSS matching is exact, so CSS gets a slot only where the value appears exactly as typed. */
  private String withSlots(String locator) {
    if (locator.startsWith(TEXT)) {
      return TEXT + typed.withSlots(locator.substring(TEXT.length()));
    }
    return locator.startsWith("role=")
        ? rewriteValues(locator, "\\[name=", typed::withSlots)
        : rewriteValues(locator, "\\[(?!name=|type=|role=).*", typed::withExactSlots);
  }

  /** The last resort: rewrites {@code #opt-plum} as {@code [id="opt-{fruit}"]}. */
  private String withGuessedSlots(String locator) {
    return rewriteValues(locator, "#|\\[.*", typed::withSlots);
  }

  /** Always puts a slot in double quotes, the only quotes that are escaped in a value. */
  private static String rewriteValues(
      String locator, String prefixes, UnaryOperator<String> rewrite) {
    return PART.matcher(locator)
        .replaceAll(
            part -> {
              String prefix = part.group(1);
              String value = valueOf(part);
              String slotted = prefix.matches(prefixes) ? rewrite.apply(value) : value;
              String quoted = Template.quote(slotted);
              String changed = prefix.equals("#") ? "[id=" + quoted + "]" : prefix + quoted;
              return Matcher.quoteReplacement(slotted.equals(value) ? part.group() : changed);
            });
  }

  private boolean containsValue(String locator) {
    return locator.startsWith(TEXT)
        ? typed.appearsIn(locator.substring(TEXT.length()))
        : PART.matcher(locator).results().map(RecordedLocators::valueOf).anyMatch(typed::appearsIn);
  }

  private static String valueOf(MatchResult part) {
    return ESCAPE
        .matcher(part.group(2).replaceFirst("(?s)^([\"'])(.*)\\1$", "$2"))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group(2)
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
