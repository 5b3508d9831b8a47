package dev.baton.recipe.matching.evaluation;

import static dev.baton.failure.FailureException.invalid;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Reads the input files of an evaluation. Each error names the file and position. */
public final class Inputs {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long MAX_BYTES = 64L << 20;

  /** One row of a file of tasks. {@code reworded} is empty where the row has none. */
  public record Example(
      String site, String template, String intent, Map<String, String> values, String reworded) {}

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
      String reworded = json.path("reworded").asText("");
      return new Example(site(), text("template_id").strip(), text(field), values(), reworded);
    }

    JsonNode list(String field) {
      if (!json.path(field).isArray()) {
        throw invalid("%s: \"%s\" must be a list.".formatted(place, field));
      }
      return json.get(field);
    }
  }

  private Inputs() {}

  /** {@code field} is the one that holds a task's text. */
  public static List<Example> examples(Path file, String field) {
    return rows(file).stream().map(row -> row.example(field)).toList();
  }

  public static List<Opposite> opposites(Path file) {
    return rows(file).stream()
        .map(row -> new Opposite(row.text("stored"), row.values(), row.text("asked")))
        .toList();
  }

  /** Gives an example's group: the first of the templates that mean the same as its own. */
  public static Function<Example, String> groups(Path file) {
    JsonNode groups = rows(file).get(0).list("groups");
    var firsts = new HashMap<List<String>, String>();
    for (int i = 0; i < groups.size(); i++) {
      var group = new Row(groups.get(i), "%s, group %d".formatted(file, i + 1));
      JsonNode ids = group.list("template_ids");
      ids.forEach(id -> firsts.put(List.of(group.site(), id.asText()), ids.get(0).asText()));
    }
    return one -> firsts.getOrDefault(List.of(one.site, one.template), one.template);
  }

  private static String textOf(JsonNode value) {
    return value.isArray()
        ? String.join(", ", value.valueStream().map(JsonNode::asText).toList())
        : value.asText("");
  }

  private static List<Row> rows(Path file) {
    if (file.toFile().length() > MAX_BYTES) {
      throw invalid(file + " is larger than 64 MB.");
    }
    var rows = new ArrayList<Row>();
    try (var parser = JSON.createParser(file.toFile())) {
      while (parser.nextToken() != null) {
        String place = "%s, line %d".formatted(file, parser.currentTokenLocation().getLineNr());
        if (parser.currentToken() != JsonToken.START_OBJECT) {
          throw invalid(place + " does not start with {: the file needs one JSON object a line.");
        }
        rows.add(new Row(JSON.readTree(parser), place));
      }
    } catch (JsonProcessingException e) {
      String reason = e.getOriginalMessage().replaceFirst(" \\(start marker.*", "");
      int line = e.getLocation() == null ? rows.size() + 1 : e.getLocation().getLineNr();
      throw invalid("%s, line %d is not JSON: %s".formatted(file, line, reason));
    } catch (IOException e) {
      throw invalid(file + (file.toFile().exists() ? " cannot be read." : " does not exist."));
    }
    if (rows.isEmpty()) {
      throw invalid(file + " is empty: it needs one JSON object a line.");
    }
    return rows;
  }
}
