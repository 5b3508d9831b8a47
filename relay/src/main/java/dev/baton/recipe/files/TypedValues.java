package dev.baton.recipe.files;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.baton.recipe.Cues;
import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Template;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What was typed in a recording. Each value becomes a parameter, which then stands wherever the
 * value did.
 */
final class TypedValues {
  /** Shorter values, such as a quantity of 1, turn up in selectors and URLs by chance. */
  private static final int SHORTEST_ECHO = 3;

  /** Of a longer value only the start is looked for, and the rest of its field goes with it. */
  private static final int LONGEST_SPELLED = 200;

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
    String name = names.after(change.fillsSearchBox() ? Searches.QUERY : label);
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
    return withheld.stream().anyMatch(value -> spellingsOf(value).matcher(text).find());
  }

  /** Text for people, with a slot or an ellipsis in the place of each value. */
  String inText(String text) {
    String result = text;
    for (String value : withheld) {
      result = spellingsOf(value).matcher(result).replaceAll("…");
    }
    return withSlots(result.replaceAll("[{}]", "")).replaceAll("(?U)[\\p{Cc}\\s]+", " ");
  }

  /** Only a locator that names an element by its words can have a value in it. */
  String inLocator(String locator) {
    return locator.startsWith("text=")
        ? "text=" + withSlots(locator.substring("text=".length()))
        : inQuotes(locator);
  }

  private String inQuotes(String locator) {
    return Pattern.compile("(?<=\\[(?:name|title|value|href|aria-label)=[\"'])[^\"']*")
        .matcher(locator)
        .replaceAll(
            quoted ->
                Matcher.quoteReplacement(
                    locator.startsWith("role=") || !locator.startsWith("name", quoted.start() - 6)
                        ? withSlots(quoted.group())
                        : quoted.group()));
  }

  /** The URL with a slot for each value after its host, and without what belongs to one visit. */
  String inUrl(String url) {
    String literal = Template.literalUrl(url);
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
                    !Cues.isPassing(field.get(0), field.get(field.size() - 1))
                        && !echoesWithheld(field.get(field.size() - 1)))
            .map(field -> String.join("=", field))
            .collect(joining("&"));
    boolean keepsFragment =
        hash.size() > 1 && !Cues.looksLikeToken(hash.get(1)) && !hash.get(1).contains("token=");
    return origin
        + withSlots(parts.get(0))
        + (query.isEmpty() ? "" : "?" + query)
        + (keepsFragment ? "#" + withSlots(hash.get(1)) : "");
  }

  private String withSlots(String text) {
    String result = text;
    for (var typed :
        slots.entrySet().stream().sorted(comparing(entry -> -entry.getKey().length())).toList()) {
      if (typed.getKey().strip().length() >= SHORTEST_ECHO) {
        result =
            spellingsOf(typed.getKey())
                .matcher(result)
                .replaceAll(Matcher.quoteReplacement(typed.getValue()));
      }
    }
    return result;
  }

  /**
   * The value as whole words: in any case and normal form, as typed or percent-encoded, and with
   * any mark between its words.
   */
  private static Pattern spellingsOf(String value) {
    String forms =
        Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
            .map(
                form ->
                    Normalizer.normalize(value.strip(), form)
                        .codePoints()
                        .limit(LONGEST_SPELLED)
                        .mapToObj(TypedValues::spellingsOf)
                        .collect(joining()))
            .distinct()
            .collect(joining("|", "(?:", ")"));
    String end = value.length() > LONGEST_SPELLED ? "[^&#\"]*" : "(?![\\p{Alnum}}])";
    return Pattern.compile("(?iuU)(?:(?<![\\p{Alnum}{])|(?<=%\\p{XDigit}{2}))" + forms + end);
  }

  private static String spellingsOf(int character) {
    if (Character.isSpaceChar(character)) {
      return "(?:[\\s+_-]|%20|%C2%A0)";
    }
    return IntStream.of(Character.toLowerCase(character), Character.toUpperCase(character))
        .mapToObj(Character::toString)
        .flatMap(text -> Stream.of(text, Template.encode(text)))
        .distinct()
        .map(Pattern::quote)
        .collect(joining("|", "(?:", ")"));
  }
}
