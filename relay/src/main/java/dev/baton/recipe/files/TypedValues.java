package dev.baton.recipe.files;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.learning.Spelling;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values typed in a recording. Each becomes a parameter, whose slot ({@code {name}}) replaces
 * the value in texts and URLs.
 */
final class TypedValues {
  /** Shorter values, such as a quantity of 1, turn up in selectors and URLs by chance. */
  private static final int MIN_MATCH_LENGTH = 3;

  private final ParameterNames names = new ParameterNames();
  private final List<Recipe.Parameter> parameters = new ArrayList<>();
  private final Map<String, String> slots = new LinkedHashMap<>();
  private final List<String> withheld = new ArrayList<>();

  /**
   * Returns the parameter's slot, such as {@code {title}}. A value typed twice is one parameter.
   */
  String add(RecordedStep change) {
    String value = change.text("value");
    if (value.isBlank() || (value.length() >= MIN_MATCH_LENGTH && slots.containsKey(value))) {
      return slots.getOrDefault(value, "");
    }
    String label = toTextTemplate(change.selectors().label());
    String name = names.uniqueNameFor(change.fillsSearchBox() ? SearchWording.QUERY : label);
    parameters.add(new Recipe.Parameter(name, label));
    slots.putIfAbsent(value, "{" + name + "}");
    return "{" + name + "}";
  }

  /** Registers a value that the person will type, which must not appear in the recipe. */
  void withhold(String value) {
    if (value.strip().length() >= MIN_MATCH_LENGTH) {
      withheld.add(value);
    }
  }

  List<Recipe.Parameter> parameters() {
    return List.copyOf(parameters);
  }

  boolean containsWithheld(String text) {
    return withheld.stream()
        .anyMatch(value -> ValueSpellings.inAnySpelling(value).matcher(text).find());
  }

  /** Replaces each value in display text with its slot or, if it is withheld, an ellipsis. */
  String toTextTemplate(String text) {
    String result = text;
    for (String value : withheld) {
      result = ValueSpellings.inAnySpelling(value).matcher(result).replaceAll("…");
    }
    return withSlots(result.replaceAll("[{}]", "")).replaceAll("(?U)[\\p{Cc}\\s]+", " ");
  }

  /**
   * Whether the text outside the slots contains a value in any spelling, or a recognisable part of
   * one, as a truncated title does.
   */
  boolean appearsIn(String template) {
    String text = PercentEncoding.decode(Template.replaceParameters(template, " "));
    return values()
        .filter(value -> value.strip().length() >= MIN_MATCH_LENGTH)
        .anyMatch(value -> ValueSpellings.containsPartOf(text, value));
  }

  /** Like {@link #appearsIn}, but also finds short values. */
  boolean appearsEvenIfShortIn(String template) {
    List<String> words =
        Spelling.wordsOf(TextHeuristics.folded(Template.replaceParameters(template, " ")));
    return appearsIn(template)
        || values().map(value -> TextHeuristics.folded(value.strip())).anyMatch(words::contains);
  }

  /** Whether the URL keeps each value's accents. If not, it cannot serve as a template. */
  boolean keepsAccents(String url) {
    return slots.keySet().stream()
        .filter(value -> value.strip().length() >= MIN_MATCH_LENGTH)
        .allMatch(value -> ValueSpellings.withAccents(value).matcher(url).find());
  }

  private Stream<String> values() {
    return Stream.concat(slots.keySet().stream(), withheld.stream());
  }

  /** The URL with a slot for each value after the host, and without session-specific values. */
  String toUrlTemplate(String url) {
    String literal = Template.literalUrl(TextHeuristics.withoutSessionId(url));
    String origin = literal.replaceFirst("(?s)^([^/]*//[^/?#]*).*", "$1");
    List<String> hash = Splitter.on('#').limit(2).splitToList(literal.substring(origin.length()));
    List<String> parts = Splitter.on('?').limit(2).splitToList(hash.get(0));
    String query =
        Splitter.on('&')
            .omitEmptyStrings()
            .splitToStream(parts.size() > 1 ? parts.get(1) : "")
            .map(field -> Splitter.on('=').limit(2).splitToList(field))
            .map(
                field ->
                    field.size() < 2
                        ? field
                        : List.of(
                            field.get(0),
                            slots.getOrDefault(field.get(1), withSlots(field.get(1)))))
            .filter(
                field ->
                    !TextHeuristics.isSessionField(field.get(0), field.get(field.size() - 1))
                        && !containsWithheld(field.get(field.size() - 1)))
            .map(field -> String.join("=", field))
            .collect(joining("&"));
    boolean keepsFragment =
        hash.size() > 1
            && !TextHeuristics.looksLikeToken(hash.get(1))
            && !hash.get(1).contains("token=");
    return origin
        + withSlots(parts.get(0))
        + (query.isEmpty() ? "" : "?" + query)
        + (keepsFragment ? "#" + withSlots(hash.get(1)) : "");
  }

  /** Replaces each value with its slot, however the value is spelled. */
  String withSlots(String text) {
    return withSlots(text, ValueSpellings::inAnySpelling);
  }

  /** Replaces a value with its slot only where it appears exactly as typed. */
  String withExactSlots(String text) {
    return withSlots(text, ValueSpellings::asTyped);
  }

  private String withSlots(String text, Function<String, Pattern> spelling) {
    String result = text;
    for (var typed :
        slots.entrySet().stream().sorted(comparing(entry -> -entry.getKey().length())).toList()) {
      if (typed.getKey().strip().length() >= MIN_MATCH_LENGTH) {
        result =
            spelling
                .apply(typed.getKey())
                .matcher(result)
                .replaceAll(Matcher.quoteReplacement(typed.getValue()));
      }
    }
    return result;
  }
}
