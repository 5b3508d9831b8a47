package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.protocol.SharedRules;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in text that has {@code {parameter}} placeholders, also called slots. Braces around
 * anything but a name are plain text.
 */
public final class Template {
  static final Pattern NAME = Pattern.compile(SharedRules.PARAMETER_NAME_PATTERN);
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(" + NAME + ")}");

  private Template() {}

  public static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  /** The parameters in {@code template}, each once, in order. */
  public static List<String> namesIn(String template) {
    return PLACEHOLDER.matcher(template).results().map(found -> found.group(1)).distinct().toList();
  }

  public static String fillText(String template, Map<String, String> values) {
    return fill(template, values, value -> value);
  }

  /** Encodes the values, so that none can add a path segment, a query field or a fragment. */
  public static String fillUrl(String template, Map<String, String> values) {
    return fill(template, values, Template::encode);
  }

  /** Escapes the values, so that none can end the quoted string around it. */
  public static String fillLocator(String template, Map<String, String> values) {
    return template.startsWith("text=") && !template.startsWith("text=\"")
        ? fillText(template, values)
        : fill(template, values, Template::escapeQuoted);
  }

  /** Percent-encodes a value for use in either a path or a query. */
  public static String encode(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  /** Encodes braces and spaces, so that no part of the URL is read as a parameter. */
  public static String literalUrl(String url) {
    return url.replace("{", "%7B").replace("}", "%7D").replace(" ", "%20");
  }

  /** Quotes a string for a locator, such as the name in {@code role=link[name="Help"]}. */
  public static String quote(String text) {
    return '"' + escapeQuoted(text) + '"';
  }

  private static String escapeQuoted(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  /** Replaces every parameter with {@code replacement}. */
  public static String replaceParameters(String template, String replacement) {
    return PLACEHOLDER.matcher(template).replaceAll(Matcher.quoteReplacement(replacement));
  }

  /** Leaves a parameter without a value unchanged, and never expands a value as a template. */
  private static String fill(
      String template, Map<String, String> values, UnaryOperator<String> escape) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found -> {
              String value = values.get(found.group(1));
              return Matcher.quoteReplacement(value == null ? found.group() : escape.apply(value));
            });
  }
}
