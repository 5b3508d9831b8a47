package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** The part of a site that a recipe belongs to: a path and everything under it. */
public record PathScope(List<String> segments) {
  public static final PathScope WHOLE_SITE = new PathScope(List.of());

  private static final Pattern ORIGIN = Pattern.compile("(?i)^https?:[/\\\\]*[^/\\\\?#]*");
  private static final Pattern QUERY_OR_FRAGMENT = Pattern.compile("(?s)[?#].*");

  /** Parses a path, a URL or a pattern such as {@code /docs/*}, up to the first wildcard. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static PathScope parse(String text) {
    return new PathScope(
        Splitter.on('/')
            .omitEmptyStrings()
            .trimResults()
            .splitToStream(pathOf(text.strip()))
            .takeWhile(segment -> !segment.startsWith("*") && !segment.contains("{"))
            .toList());
  }

  static String pathOf(String url) {
    String path = QUERY_OR_FRAGMENT.matcher(ORIGIN.matcher(url).replaceFirst("")).replaceFirst("");
    return path.isEmpty() ? "/" : path.replace('\\', '/');
  }

  public boolean contains(PathScope other) {
    return other.depth() >= depth() && other.segments.subList(0, depth()).equals(segments);
  }

  public int depth() {
    return segments.size();
  }

  @JsonValue
  public String pattern() {
    return segments.isEmpty() ? "/*" : "/" + String.join("/", segments) + "/*";
  }

  @Override
  public String toString() {
    return pattern();
  }
}
