package dev.baton.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks that JSON still has all that a release's JSON had. New fields are allowed.
 *
 * @param mayChange the fields whose values may differ, but whose types and inner fields may not
 */
record JsonComparison(Predicate<String> mayChange) {
  static final JsonComparison SAME_VALUES = new JsonComparison(field -> false);
  static final JsonComparison SAME_FIELDS = new JsonComparison(field -> true);

  static JsonComparison sameValuesExcept(String... fields) {
    return new JsonComparison(Set.of(fields)::contains);
  }

  void assertKeeps(Object subject, JsonNode released, JsonNode current) {
    assertThat(differences("", released, current, false))
        .as("differences from the release in %s, which is %s", subject, current)
        .isEmpty();
  }

  private List<String> differences(
      String path, JsonNode released, JsonNode current, boolean typesOnly) {
    if (released.getNodeType() != current.getNodeType()) {
      return difference(path, released, current.getNodeType());
    }
    if (released.isObject()) {
      return released.properties().stream()
          .flatMap(
              field ->
                  differences(
                      path + "/" + field.getKey(),
                      field.getValue(),
                      current.path(field.getKey()),
                      typesOnly || mayChange.test(field.getKey()))
                      .stream())
          .toList();
    }
    if (released.isArray()) {
      return typesOnly
          ? released.valueStream().flatMap(item -> unlessAnyHasFields(path, item, current)).toList()
          : itemDifferences(path, released, current);
    }
    boolean isSame =
        released.isNumber() ? released.asDouble() == current.asDouble() : released.equals(current);
    return typesOnly || isSame ? List.of() : difference(path, released, current);
  }

  private List<String> itemDifferences(String path, JsonNode released, JsonNode current) {
    if (released.size() != current.size()) {
      return difference(path, released.size() + " items", current.size());
    }
    return IntStream.range(0, released.size())
        .boxed()
        .flatMap(i -> differences(path + "/" + i, released.get(i), current.get(i), false).stream())
        .toList();
  }

  private Stream<String> unlessAnyHasFields(String path, JsonNode item, JsonNode current) {
    return current.valueStream().anyMatch(other -> differences(path, item, other, true).isEmpty())
        ? Stream.of()
        : Stream.of(path + " has no item with the fields of " + item);
  }

  private static List<String> difference(String path, Object released, Object current) {
    return List.of("%s was %s and is %s".formatted(path, released, current));
  }
}
