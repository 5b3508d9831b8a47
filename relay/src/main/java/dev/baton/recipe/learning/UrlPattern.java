package dev.baton.recipe.learning;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The expected URL of a last page, in which a parameter or {@link #ANY} matches what differs
 * between runs. The origin is not compared, since a page that left the site cannot be read at all.
 */
public record UrlPattern(String template) {
  public static final String ANY = "*";

  /** Whether the URL matches the pattern's path and query fields. Extra fields are allowed. */
  public boolean matches(String url) {
    UrlParts expected = UrlParts.of(template);
    UrlParts seen = UrlParts.of(url);
    return fits(expected.path().replaceFirst("/$", ""), seen.path().replaceFirst("/$", ""), "[^/]+")
        && fits(expected.route(), seen.route(), ".+")
        && expected.query().stream().allMatch(field -> hasField(seen, field));
  }

  /** Whether the URL matches and has the same field names, ignoring session-specific fields. */
  public boolean matchesExactly(String url) {
    return matches(url)
        && namesOf(UrlParts.of(template)).equals(namesOf(UrlParts.of(url).withoutSessionValues()));
  }

  private static Set<String> namesOf(UrlParts address) {
    return address.query().stream().map(UrlParts.Field::name).collect(toSet());
  }

  private static boolean hasField(UrlParts seen, UrlParts.Field expected) {
    return expected.value().isEmpty()
        || expected.value().equals(ANY)
        || seen.query().stream()
            .filter(field -> field.name().equals(expected.name()))
            .anyMatch(field -> fits(expected.value(), field.value(), ".*"));
  }

  private static boolean fits(String template, String seen, String any) {
    String regex =
        Arrays.stream(
                PercentEncoding.decode(Template.replaceParameters(template, "\0")).split("\0", -1))
            .map(
                part ->
                    Arrays.stream(part.split("\\*", -1)).map(Pattern::quote).collect(joining(any)))
            .collect(joining(".*"));
    return PercentEncoding.decode(seen).matches("(?s)" + regex);
  }
}
