package dev.baton.recipe.matching.evaluation;

import static dev.baton.failure.FailureException.invalid;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the input files of an evaluation. Each error names the file and position. */
public final class Inputs {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final long MAX_BYTES = 64L << 20;

  /** A task that a recipe was saved for, and one that asks for the opposite. */
  public record Opposite(String stored, Map<String, String> values, String asked) {}

  private record Row(JsonNode json, String place) {
    String text(String field) {
      JsonNode value = json.path(field);
      if (!(value.isTextual() || value.isNumber()) || value.asText().isBlank()) {
        throw invalid("%s: \"%s\" must be a text or a number.".formatted(place, field));
      }
      return value.asText();
    }

    /** Normalised, so that different spellings name the same site. */
    String site() {
      return Normalizer.normalize(text("site"), Normalizer.Form.NFKC)
          .strip()
          .toLowerCase(Locale.ROOT)
          .replaceFirst("[./]$", "");
    }

    Map<String, String> values() {
      if (json.hasNonNull("values") && !json.get("values").isObject()) {
        throw invalid(place + ": \"values\" must be an object of names and values.");
      }
      var values = new LinkedHashMap<String, String>();
      json.path("values").properties().forEach(v -> values.put(v.getKey(), textOf(v.getValue())));
      return values;
    }

    Example example(String field) {
      return new Example(
          site(),
          text("template_id").strip(),
          text(field),
          values(),
          json.path("reworded").asText(""));
    }
  }

  private Inputs() {}

  public static List<Example> tasks(Path file) {
    return rows(file).stream().map(row -> row.example("intent")).toList();
  }

  public static List<Example> paraphrases(Path file) {
    return rows(file).stream().map(row -> row.example("task")).toList();
  }

  public static List<Opposite> opposites(Path file) {
    return rows(file).stream()
        .map(row -> new Opposite(row.text("stored"), row.values(), row.text("asked")))
        .toList();
  }

  public static Groups groups(Path file) {
    JsonNode groups = parse(read(file), file.toString()).path("groups");
    if (!groups.isArray()) {
      throw invalid(file + ": \"groups\" must be a list.");
    }
    var firsts = new HashMap<List<String>, String>();
    for (int i = 0; i < groups.size(); i++) {
      var group = new Row(groups.get(i), "%s, group %d".formatted(file, i + 1));
      JsonNode ids = group.json().path("template_ids");
      if (!ids.isArray()) {
        throw invalid(group.place() + ": \"template_ids\" must be a list.");
      }
      ids.forEach(id -> firsts.put(List.of(group.site(), id.asText()), ids.get(0).asText()));
    }
    return new Groups(firsts);
  }

  private static String textOf(JsonNode value) {
    return value.isArray()
        ? String.join(", ", value.valueStream().map(JsonNode::asText).toList())
        : value.asText("");
  }

  private static List<Row> rows(Path file) {
    List<String> lines = read(file).lines().toList();
    var rows = new ArrayList<Row>();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        String place = "%s, line %d".formatted(file, i + 1);
        if (!lines.get(i).strip().startsWith("{")) {
          throw invalid(place + " does not start with {: the file needs one JSON object a line.");
        }
        rows.add(new Row(parse(lines.get(i), place), place));
      }
    }
    if (rows.isEmpty()) {
      throw invalid(file + " is empty: it needs one JSON object a line.");
    }
    return rows;
  }

  private static JsonNode parse(String text, String place) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw invalid(
          place + " is not JSON: " + e.getOriginalMessage().replaceFirst(" \\(start marker.*", ""));
    }
  }

  private static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw invalid(file + " is larger than 64 MB.");
      }
      byte[] bytes = Files.readAllBytes(file);
      boolean wide = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
      return new String(bytes, wide ? UTF_16 : UTF_8).replaceFirst("^\\x{FEFF}", "");
    } catch (IOException e) {
      throw invalid(
          file + (Files.exists(file) ? " cannot be read as a file." : " does not exist."));
    }
  }
}
