package dev.baton.recipe.files;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.baton.access.FailureException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a file of recipes, telling its format by its content. */
public final class RecipeFile {
  public static final int MAX_BYTES = 64 << 20;

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private RecipeFile() {}

  /** Fails with {@code invalid_argument}, naming the place, if the file as a whole is bad. */
  public static List<Entry> read(byte[] content) {
    if (content.length > MAX_BYTES) {
      throw FailureException.invalid("it is larger than 64 MiB");
    }
    List<JsonNode> items = items(SavedText.decode(content));
    if (items.size() == 1 && BatonFormat.isExport(items.get(0))) {
      return BatonFormat.read(items.get(0));
    }
    if (items.stream().anyMatch(BangsList::isBang)) {
      return BangsList.read(items);
    }
    if (items.stream()
        .anyMatch(item -> BatonFormat.isRecipe(item) || Recording.isRecording(item))) {
      return IntStream.range(0, items.size())
          .mapToObj(i -> entry("entry " + (i + 1), items.get(i)))
          .toList();
    }
    throw FailureException.invalid(
        items.isEmpty()
            ? "it is empty"
            : "it is not Baton's JSON, a DevTools Recorder recording or a bangs list");
  }

  private static Entry entry(String place, JsonNode item) {
    return Recording.isRecording(item)
        ? Recording.read(place, item)
        : BatonFormat.readRecipe(place, item);
  }

  /** A list's items, or the values that follow one another in the text, as in JSON Lines. */
  private static List<JsonNode> items(String text) {
    var values = new ArrayList<JsonNode>();
    try (var parser = JSON.createParser(text)) {
      while (parser.nextToken() != null) {
        values.add(JSON.readTree(parser));
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String fault =
          e.getOriginalMessage()
              .replaceFirst(
                  "(?s)(?:\\R| \\(start marker| \\(for |: enable `|: expected a valid value).*",
                  "");
      throw FailureException.invalid(
          (at == null ? "" : "line %d, column %d: ".formatted(at.getLineNr(), at.getColumnNr()))
              + "not valid JSON ("
              + fault
              + ")");
    } catch (IOException e) {
      throw new IllegalStateException("A string cannot fail to be read", e);
    }
    return values.stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .toList();
  }
}
