package dev.baton.recipe.files;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import dev.baton.failure.FailureException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Streams the entries of a recipe file, and detects the format from the content. The file is a JSON
 * array, or a sequence of JSON values as in JSON Lines.
 */
public final class RecipeFile {
  public static final int MAX_BYTES = 64 << 20;

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private final JsonParser parser;
  private final Consumer<ImportEntry> entries;

  /**
   * An item of unknown format goes into both lists. The format of the other items decides which
   * error is reported for it.
   */
  private final BangsList asBangs = new BangsList();

  private final List<ImportEntry> asRecipes = new ArrayList<>();
  private boolean hasBangs;
  private int items;

  private RecipeFile(JsonParser parser, Consumer<ImportEntry> entries) {
    this.parser = parser;
    this.entries = entries;
  }

  /**
   * Fails with {@code invalid_argument} and the position if the file as a whole is invalid. That
   * can happen after some entries were passed to {@code entries}.
   */
  public static void read(InputStream content, Consumer<ImportEntry> entries) throws IOException {
    var counted = new CountingInputStream(ByteStreams.limit(content, MAX_BYTES + 1));
    try (var parser = JSON.createParser(JsonTextReader.of(counted))) {
      var file = new RecipeFile(parser, entries);
      file.readItems();
      requireWithinLimit(counted);
      file.readDeferred();
    } catch (JsonProcessingException e) {
      requireWithinLimit(counted);
      throw notJson(e);
    }
  }

  private static void requireWithinLimit(CountingInputStream counted) {
    if (counted.getCount() > MAX_BYTES) {
      throw FailureException.invalid("it is larger than 64 MiB");
    }
  }

  private void readItems() throws IOException {
    while (parser.nextToken() != null) {
      if (parser.isExpectedStartArrayToken()) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readItem();
        }
      } else {
        readItem();
      }
    }
  }

  private void readItem() throws IOException {
    String place = "entry " + ++items;
    JsonNode item = parser.isExpectedStartObjectToken() ? readObject() : JSON.readTree(parser);
    if (BatonFormat.isExport(item)) {
      BatonFormat.checkExport(item);
    } else if (BangsList.isBang(item)) {
      hasBangs = true;
      asBangs.add(place, item);
    } else if (Recording.isRecording(item)) {
      entries.accept(Recording.read(place, item));
    } else if (BatonFormat.isRecipe(item)) {
      entries.accept(BatonFormat.readRecipe(place, item));
    } else {
      asBangs.add(place, item);
      asRecipes.add(BatonFormat.readRecipe(place, item));
    }
  }

  /** Streams an export's recipes to the consumer, and leaves the returned object's list empty. */
  private JsonNode readObject() throws IOException {
    ObjectNode object = JSON.createObjectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(BatonFormat.RECIPES)) {
        object.putArray(name);
        for (int n = 1; parser.nextToken() != JsonToken.END_ARRAY; n++) {
          entries.accept(BatonFormat.readRecipe("recipe " + n, JSON.readTree(parser)));
        }
      } else {
        object.set(name, JSON.readTree(parser));
      }
    }
    return object;
  }

  private void readDeferred() {
    if (hasBangs) {
      asBangs.forEach(entries);
    } else if (asRecipes.size() < items) {
      asRecipes.forEach(entries);
    } else {
      throw FailureException.invalid(
          items == 0
              ? "it is empty"
              : "it is not Baton's JSON, a DevTools Recorder recording or a bangs list");
    }
  }

  private static FailureException notJson(JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    String fault =
        e.getOriginalMessage()
            .replaceFirst(
                "(?s)(?:\\R| \\(start marker| \\(for |: enable `|: expected a valid value).*", "");
    return FailureException.invalid(
        (at == null ? "" : "line %d, column %d: ".formatted(at.getLineNr(), at.getColumnNr()))
            + "not valid JSON ("
            + fault
            + ")");
  }
}
