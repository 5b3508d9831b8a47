package dev.baton.cli;

import dev.baton.failure.FailureException;
import dev.baton.server.Settings;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import picocli.CommandLine;

/** Parses {@code --since}: an age, a date, or a time with or without an offset. */
final class SinceOption {
  private SinceOption() {}

  static Instant parse(String typed, Clock clock, ZoneId zone) {
    String text = typed.strip().replaceFirst(" +", "T");
    try {
      if (!text.contains("-")) {
        return clock.instant().minus(Settings.parseDuration(text));
      }
      if (!text.contains(":")) {
        return LocalDate.parse(text).atStartOfDay(zone).toInstant();
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text, OffsetDateTime::from, LocalDateTime::from);
      return Instant.from(time instanceof LocalDateTime local ? local.atZone(zone) : time);
    } catch (DateTimeException | CommandLine.TypeConversionException e) {
      throw FailureException.invalid(
          "--since takes an age or a time, as in 30m, 7d, 2030-01-31 or 2030-01-31T09:00:00Z.");
    }
  }
}
