package dev.baton.recipe.learning;

import com.google.common.collect.ImmutableMap;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.PercentEncoding;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces the values used in one journal with parameters. Every text passes through here before it
 * enters a recipe.
 */
public final class JournalValues {
  private static final Pattern QUOTED_NAME =
      Pattern.compile("(role=\\w+\\[name=\")((?:[^\"\\\\]|\\\\.)*+)(\"])");
  private static final Pattern CSS_ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{1,5}) ?");

  private final List<Map.Entry<String, String>> named;
  private final List<String> all;
  private final Set<UrlParts.Field> coincidences;
  private final Pattern anyNamed;

  /**
   * Creates the values of one journal.
   *
   * @param named the values by parameter name
   * @param others values that were typed but have no parameter
   */
  public JournalValues(Map<String, String> named, Collection<String> others) {
    this(named, others, Set.of(), Set.of());
  }

  /**
   * Creates the values of a route.
   *
   * @param coincidences URL pieces that equal a value but are unrelated to it
   * @param ids the values that pick a record, and so count as a word of a text however short
   */
  JournalValues(
      Map<String, String> named,
      Collection<String> others,
      Set<UrlParts.Field> coincidences,
      Set<String> ids) {
    this.coincidences = coincidences;
    this.named =
        named.entrySet().stream()
            .filter(entry -> !entry.getValue().isBlank())
            .sorted(Comparator.comparingInt(entry -> -entry.getValue().length()))
            .toList();
    this.all =
        Stream.concat(named.values().stream(), others.stream()).filter(v -> !v.isBlank()).toList();
    var alternatives = new StringBuilder();
    for (var entry : this.named) {
      String value = entry.getValue();
      String regex = ids.contains(value) ? Spelling.regexOfId(value) : Spelling.regexOf(value);
      alternatives.append('(').append(regex).append(")|");
    }
    this.anyNamed = Spelling.compile(alternatives + "(?!)");
  }

  /** The text with {@code {name}} for each value, or empty if a trace of one would be left. */
  public Optional<String> toTextTemplate(String text) {
    String template = replaceIn(text, plain -> plain.replace('{', '(').replace('}', ')'));
    return isValueFree(Template.replaceParameters(template, " "))
        ? Optional.of(template)
        : Optional.empty();
  }

  /**
   * Only a locator by accessible name can take a parameter and still find its element. Returns
   * empty for CSS that contains a value.
   */
  Optional<String> toLocatorTemplate(String locator) {
    Matcher role = QUOTED_NAME.matcher(locator);
    if (!role.matches()) {
      boolean isQuoted = all.stream().anyMatch(value -> locator.contains(Template.quote(value)));
      return isValueFreeLocator(locator) && !isQuoted && !TextHeuristics.containsSessionId(locator)
          ? Optional.of(locator)
          : Optional.empty();
    }
    return toTextTemplate(role.group(2)).map(name -> role.group(1) + name + role.group(3));
  }

  /** Also finds a value behind CSS escapes, and in an identifier such as {@code #optPlum}. */
  public boolean isValueFreeLocator(String locator) {
    String escaped = PercentEncoding.decode(locator.replaceAll(":nth-[\\w-]+\\(\\d+", ""));
    String decoded = CSS_ESCAPE.matcher(escaped).replaceAll(JournalValues::unescape);
    return isValueFree(decoded) && isValueFree(TextHeuristics.words(decoded));
  }

  private static String unescape(MatchResult escape) {
    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
  }

  /** The URL with {@code {name}} for each value, and without session-specific values. */
  public UrlParts toUrlTemplate(String url) {
    return UrlParts.of(url).map(this::toPieceTemplate).withoutSessionValues();
  }

  private String toPieceTemplate(String place, String piece) {
    if (coincidences.contains(new UrlParts.Field(place, piece))) {
      return Template.literalUrl(piece);
    }
    String decoded = PercentEncoding.decode(piece);
    for (var entry : named) {
      if (Spelling.isSame(decoded, entry.getValue())) {
        return "{" + entry.getKey() + "}";
      }
    }
    return anyNamed.matcher(decoded).find()
        ? replaceIn(decoded, plain -> Template.encode(plain).replace("%3A", ":"))
        : Template.literalUrl(piece);
  }

  /** Whether filling in the template gives the URL back, so the site changed no value. */
  boolean reproducesUrl(UrlParts template, String url) {
    Map<String, String> values = ImmutableMap.copyOf(named);
    List<String> seen = UrlParts.of(url).pieces().stream().map(PercentEncoding::decode).toList();
    return template.pieces().stream()
        .filter(piece -> piece.contains("{"))
        .allMatch(piece -> seen.contains(PercentEncoding.decode(Template.fillUrl(piece, values))));
  }

  /** Replaces any remaining value with "…" in a wording that already has its parameters. */
  public String redact(String wording) {
    String redacted = wording;
    for (String value : all) {
      // The first alternative steps over a parameter's name, which can be spelled like a value.
      redacted =
          Spelling.compile("(\\{[\\p{L}\\p{N}_]+})|" + Spelling.regexOf(value))
              .matcher(redacted)
              .replaceAll(found -> found.group(1) == null ? "…" : "$1");
    }
    return redacted;
  }

  boolean hasNonAsciiLetters() {
    return all.stream()
        .anyMatch(value -> value.codePoints().anyMatch(c -> c > 127 && Character.isLetter(c)));
  }

  public boolean isValueFree(String text) {
    return !text.contains(UrlParts.MASK)
        && all.stream().noneMatch(value -> Spelling.containsPartOf(text, value));
  }

  private String replaceIn(String text, UnaryOperator<String> rest) {
    var template = new StringBuilder();
    Matcher found = anyNamed.matcher(text);
    int done = 0;
    while (found.find()) {
      int group = 1;
      while (found.group(group) == null) {
        group++;
      }
      template.append(rest.apply(text.substring(done, found.start())));
      template.append('{').append(named.get(group - 1).getKey()).append('}');
      done = found.end();
    }
    return template.append(rest.apply(text.substring(done))).toString();
  }
}
