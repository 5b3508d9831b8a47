package dev.baton.console.pages;

import com.google.common.base.Ascii;
import com.google.common.net.UrlEscapers;
import com.google.common.primitives.Longs;
import dev.baton.failure.FailureException;
import java.util.Arrays;
import java.util.Optional;
import java.util.StringJoiner;

/** Parses form fields and builds query strings. An empty value counts as missing. */
final class FormFields {
  private FormFields() {}

  static Optional<String> nonEmpty(String text) {
    return Optional.of(text).filter(value -> !value.isEmpty());
  }

  static long parseNumber(String text) {
    Long number = Longs.tryParse(text);
    if (number == null) {
      throw FailureException.invalid("“" + text + "” is not a number.");
    }
    return number;
  }

  static <E extends Enum<E>> E parseEnum(E[] choices, String text) {
    return Arrays.stream(choices)
        .filter(choice -> Ascii.equalsIgnoreCase(choice.name(), text))
        .findFirst()
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "Choose one of " + Ascii.toLowerCase(Arrays.toString(choices)) + "."));
  }

  /** {@code parameters} alternates names and values. */
  static String buildQuery(String... parameters) {
    var query = new StringJoiner("&", "?", "");
    for (int i = 0; i < parameters.length; i += 2) {
      if (!parameters[i + 1].isEmpty()) {
        query.add(
            parameters[i] + "=" + UrlEscapers.urlFormParameterEscaper().escape(parameters[i + 1]));
      }
    }
    return query.toString();
  }
}
