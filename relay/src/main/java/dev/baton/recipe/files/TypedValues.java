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
 * What was typed in a recording. Each value becomes a parameter, which then stands wherever the
 * value did.
 */
final class TypedValues {
  /** Shorter values, such as a quantity of 1, turn up in selectors and URLs by chance. */
  private static final int SHORTEST_ECHO = 3;

  private final ParameterNames names = new ParameterNames();
  private final List<Recipe.Parameter> parameters = new ArrayList<>();
  private final Map<String, String> slots = new LinkedHashMap<>();
  private final List<String> withheld = new ArrayList<>();

  /**
   * Returns the parameter's slot, such as {@code {title}}. A value typed twice is one parameter.
   */
  String add(RecordedStep change) {
    String value = change.text("value");
    if (value.isBlank() || (value.length() >= SHORTEST_ECHO && slots.containsKey(value))) {
      return slots.getOrDefault(value, "");
    }
    String label = inText(change.selectors().label());
    String name = names.after(change.fillsSearchBox() ? SearchWording.QUERY : label);
    parameters.add(new Recipe.Parameter(name, label));
    slots.putIfAbsent(value, "{" + name + "}");
    return "{" + name + "}";
  }

  /** For what the person will type themselves: it is no parameter, and may show up nowhere. */
  void withhold(String value) {
    if (value.strip().length() >= SHORTEST_ECHO) {
      withheld.add(value);
    }
  }

  List<Recipe.Parameter> parameters() {
    return List.copyOf(parameters);
  }

  boolean echoesWithheld(String text) {
    return withheld.stream()
        .anyMatch(value -> ValueSpellings.inAnySpelling(value).matcher(text).find());
  }

  /** Text for people, with a slot or an ellipsis in the place of each value. */
  String inText(String text) {
    String result = text;
    for (String value : withheld) {
      result = ValueSpellings.inAnySpelling(value).matcher(result).replaceAll("…");
    }
    return withSlots(result.replaceAll("[{}]", "")).replaceAll("(?U)[\\p{Cc}\\s]+", " ");
  }

  /**
   * Whether, its slots aside, the text holds a value in any spelling, or a telling part of one, as
   * a title that was cut short does.
   */
  boolean isEchoedIn(String template) {
    String text = PercentEncoding.decode(Template.blank(template, " "));
    return values()
        .filter(value -> value.strip().length() >= SHORTEST_ECHO)
        .anyMatch(value -> ValueSpellings.hasTrace(text, value));
  }

  /** As {@link #isEchoedIn}, but a short value counts too. */
  boolean showsIn(String template) {
    List<String> words = Spelling.wordsOf(TextHeuristics.folded(Template.blank(template, " ")));
    return isEchoedIn(template)
        || values().map(value -> TextHeuristics.folded(value.strip())).anyMatch(words::contains);
  }

  /** Whether the URL has the accents of each value. Without them it is no template for another. */
  boolean keepsAccents(String url) {
    return slots.keySet().stream()
        .filter(value -> value.strip().length() >= SHORTEST_ECHO)
        .allMatch(value -> ValueSpellings.withAccents(value).matcher(url).find());
  }

  private Stream<String> values() {
    return Stream.concat(slots.keySet().stream(), withheld.stream());
  }

  /** The URL with a slot for each value after its host, and without what belongs to one visit. */
  String inUrl(String url) {
    String literal = Template.literalUrl(TextHeuristics.withoutSession(url));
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
                    !TextHeuristics.isPassing(field.get(0), field.get(field.size() - 1))
                        && !echoesWithheld(field.get(field.size() - 1)))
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

  /** With a slot for each value, however it is spelled. */
  String withSlots(String text) {
    return withSlots(text, ValueSpellings::inAnySpelling);
  }

  /** With a slot for each value that stands there just as it was typed. */
  String withExactSlots(String text) {
    return withSlots(text, ValueSpellings::asTyped);
  }

  private String withSlots(String text, Function<String, Pattern> spelling) {
    String result = text;
    for (var typed :
        slots.entrySet().stream().sorted(comparing(entry -> -entry.getKey().length())).toList()) {
      if (typed.getKey().strip().length() >= SHORTEST_ECHO) {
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
