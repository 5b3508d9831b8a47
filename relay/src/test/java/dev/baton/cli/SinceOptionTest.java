package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.fixture.ManualClock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SinceOptionTest {
  private static Instant parse(String text) {
    return SinceOption.parse(text, new ManualClock(), ZoneOffset.ofHours(2));
  }

  @ParameterizedTest
  @CsvSource({
    "90m,                       2029-12-31T22:30:00Z",
    "2029-06-01,                2029-05-31T22:00:00Z",
    "2029-06-01 09:30,          2029-06-01T07:30:00Z",
    "2029-06-01T09:30:15.5Z,    2029-06-01T09:30:15.500Z",
    "2029-06-01T09:30:00-05:00, 2029-06-01T14:30:00Z"
  })
  void aTimeWithoutAnOffsetIsLocal(String typed, Instant expected) {
    assertThat(parse(typed)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "7", "-1h", "yesterday", "01/02/2029", "2029-13-01", "09:30"})
  void anInvalidTimeIsRefusedWithExamples(String typed) {
    assertThatThrownBy(() -> parse(typed)).hasMessageContaining("as in 30m");
  }
}
