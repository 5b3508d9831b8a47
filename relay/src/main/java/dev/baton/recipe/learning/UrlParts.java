package dev.baton.recipe.learning;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.baton.protocol.SharedRules;
import dev.baton.recipe.TextHeuristics;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL or URL template, split into pieces that can each hold a value. The pieces stay
 * percent-encoded.
 *
 * @param origin empty for a relative URL
 * @param route the fragment, if an application uses it as a path
 */
public record UrlParts(String origin, List<String> segments, List<Field> query, String route) {
  /** What the browser puts in place of a secret. */
  public static final String MASK = SharedRules.MASK;

  private static final String IN_PATH = "/";
  private static final Pattern PARTS =
      Pattern.compile("(?is)(https?://[^/?#]*)?([^?#]*)(?:\\?([^#]*))?(?:(#[/!].*)|#.*)?");
  private static final Pattern ROUTE_PIECE = Pattern.compile("[^#!/?&=]+");

  /**
   * A field of the query.
   *
   * @param isBare whether it has no equals sign; {@code value} is then empty
   */
  public record Field(String name, String value, boolean isBare) {
    public Field(String name, String value) {
      this(name, value, false);
    }

    @Override
    public String toString() {
      return isBare && value.isEmpty() ? name : name + "=" + value;
    }
  }

  public static UrlParts of(String url) {
    Matcher parts = PARTS.matcher(url);
    var unused = parts.matches();
    return new UrlParts(
        requireNonNullElse(parts.group(1), ""),
        Splitter.on('/').splitToList(parts.group(2).replaceFirst("^/", "")),
        Splitter.on('&')
            .omitEmptyStrings()
            .splitToStream(requireNonNullElse(parts.group(3), ""))
            .map(pair -> pair.split("=", 2))
            .map(pair -> new Field(pair[0], pair.length > 1 ? pair[1] : "", pair.length == 1))
            .toList(),
        requireNonNullElse(parts.group(4), ""));
  }

  /** Without tracking, session and CSRF values. A field that holds a parameter stays. */
  UrlParts withoutSessionValues() {
    return new UrlParts(
        origin,
        segments.stream().map(TextHeuristics::withoutSessionId).toList(),
        query.stream()
            .filter(field -> !field.value.contains(MASK))
            .filter(
                field ->
                    field.value.contains("{")
                        || !TextHeuristics.isSessionField(field.name, field.value))
            .toList(),
        route);
  }

  UrlParts filterQuery(Predicate<Field> test) {
    return new UrlParts(origin, segments, query.stream().filter(test).toList(), route);
  }

  /**
   * Rewrites each piece. {@code rewrite} gets the piece's field name, or "/" in a path, and the
   * piece. The origin is never rewritten, so it cannot get a parameter.
   */
  public UrlParts map(BinaryOperator<String> rewrite) {
    return new UrlParts(
        origin,
        segments.stream().map(segment -> rewrite.apply(IN_PATH, segment)).toList(),
        query.stream()
            .map(
                field ->
                    new Field(field.name, rewrite.apply(field.name, field.value), field.isBare))
            .toList(),
        ROUTE_PIECE
            .matcher(route)
            .replaceAll(piece -> Matcher.quoteReplacement(rewrite.apply(IN_PATH, piece.group()))));
  }

  public List<String> pieces() {
    return namedPieces().map(Field::value).toList();
  }

  /** The pieces that are not empty, each with its field name, or "/" in a path. */
  Stream<Field> namedPieces() {
    return Stream.of(
            segments.stream().map(segment -> new Field(IN_PATH, segment)),
            query.stream(),
            ROUTE_PIECE.matcher(route).results().map(piece -> new Field(IN_PATH, piece.group())))
        .flatMap(pieces -> pieces)
        .filter(piece -> !piece.value.isEmpty());
  }

  public String path() {
    return "/" + String.join("/", segments);
  }

  @Override
  public String toString() {
    String fields = query.stream().map(Field::toString).collect(joining("&"));
    return origin + path() + (fields.isEmpty() ? "" : "?" + fields) + route;
  }
}
