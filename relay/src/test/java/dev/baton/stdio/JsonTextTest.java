package dev.baton.stdio;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JsonTextTest {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  @Property(seed = "1", tries = 2000)
  void itReadsAndWritesAsAnObjectMapperDoes(@ForAll("texts") String text) {
    Optional<JsonNode> expected = readWithMapper(text);

    assertThat(JsonText.parse(text)).isEqualTo(expected);
    expected
        .filter(tree -> !tree.isMissingNode())
        .ifPresent(tree -> assertThat(JsonText.of(tree)).isEqualTo(tree.toString()));
  }

  @Example
  void nestingTooDeepForTheStackIsNotJson() {
    assertThat(JsonText.parse("[".repeat(100_000) + "]".repeat(100_000))).isEmpty();
  }

  /** JSON values, whole, cut short or followed by another. */
  @Provide
  Arbitrary<String> texts() {
    return values()
        .flatMap(
            text ->
                Arbitraries.oneOf(
                    Arbitraries.of(text, text + " 1"),
                    Arbitraries.integers()
                        .between(0, text.length())
                        .map(end -> text.substring(0, end))));
  }

  private static Arbitrary<String> values() {
    return Arbitraries.recursive(
        () ->
            Arbitraries.of(
                "null",
                "true",
                "false",
                "-0",
                "7",
                "4294967296",
                "18446744073709551616",
                "1.50",
                "1e999",
                "\"\"",
                "\"\\n\\\"\\u0000世🎉\""),
        inner ->
            inner
                .list()
                .ofSize(3)
                .flatMap(
                    items ->
                        Arbitraries.of(
                                "[]", "{}", "[%s, %s, %s]", "{\"b\": %s, \"a\": %s, \"b\": %s}")
                            .map(form -> form.formatted(items.toArray()))),
        0,
        3);
  }

  private static Optional<JsonNode> readWithMapper(String text) {
    try {
      return Optional.of(MAPPER.readTree(text));
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }
}
