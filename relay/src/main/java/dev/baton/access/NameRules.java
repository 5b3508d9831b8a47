package dev.baton.access;

import dev.baton.failure.FailureException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Validates the names that the operator gives. People see them, so characters that hide or reorder
 * text are refused.
 */
final class NameRules {
  private static final int MAX_LENGTH = 64;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private NameRules() {}

  static String validate(String name) {
    String stripped = name.strip();
    if (stripped.isEmpty()
        || stripped.length() > MAX_LENGTH
        || UNPRINTABLE.matcher(stripped).find()) {
      throw FailureException.invalid("A name has 1 to " + MAX_LENGTH + " printable characters.");
    }
    return stripped;
  }

  /** Cuts a name that a browser reported to its printable start. Empty if nothing is left. */
  static Optional<String> printable(String name, int maxLength) {
    String start =
        UNPRINTABLE
            .matcher(name)
            .replaceAll(" ")
            .strip()
            .codePoints()
            .limit(maxLength)
            .mapToObj(Character::toString)
            .collect(Collectors.joining())
            .strip();
    return start.isEmpty() ? Optional.empty() : Optional.of(start);
  }

  /** {@code wanted}, or the first of {@code wanted-2}, {@code wanted-3} and so on that is free. */
  static String firstFreeName(String wanted, Predicate<String> taken) {
    String name = wanted;
    for (int number = 2; taken.test(name); number++) {
      name = wanted + "-" + number;
    }
    return name;
  }
}
