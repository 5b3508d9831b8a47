package dev.baton.recipe.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.baton.failure.FailureException;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeJson;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Reads and writes the entries of Baton's own recipe file. Each has its id, version and health, so
 * that an export can be imported unchanged.
 */
public final class BatonFormat {
  static final String RECIPES = "recipes";
  static final String FORMAT = "baton-recipes";
  static final int VERSION = 1;
  private static final int MAX_RECIPE_VERSION = 1_000_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private BatonFormat() {}

  public static ObjectNode write(StoredRecipe stored) {
    return JSON.createObjectNode()
        .put("id", stored.id().value())
        .put("version", stored.version())
        .put("health", stored.health().toString())
        .put("failures", stored.failures())
        .setAll(RecipeJson.write(stored.recipe()));
  }

  static boolean isExport(JsonNode root) {
    return root.has(RECIPES) || root.path("format").asText().equals(FORMAT);
  }

  static boolean isRecipe(JsonNode item) {
    return item.has("site") && item.has("title");
  }

  static void checkExport(JsonNode root) {
    if (root.hasNonNull("version") && root.get("version").asInt() != VERSION) {
      throw FailureException.invalid(
          "version: this Baton reads version "
              + VERSION
              + " of its format (a later one needs an update of Baton)");
    }
    if (!root.path(RECIPES).isArray()) {
      throw FailureException.invalid("recipes: a list is required");
    }
  }

  static ImportEntry readRecipe(String place, JsonNode item) {
    if (!(item instanceof ObjectNode object)) {
      return new ImportEntry.Unusable(place, "it is not an object");
    }
    String id = item.path("id").asText("");
    String healthName = item.path("health").asText("").strip();
    RecipeHealth health =
        healthName.isEmpty()
            ? RecipeHealth.UNPROVEN
            : Enums.getIfPresent(RecipeHealth.class, Ascii.toUpperCase(healthName)).orNull();
    if (health == null) {
      return new ImportEntry.Unusable(
          place + ", health", "it is not one of " + List.of(RecipeHealth.values()));
    }
    try {
      return ImportEntry.validate(
          new ImportEntry.Usable(
              place,
              RecipeJson.read(object),
              id.matches("rcp_[a-z0-9]{1,32}") ? new RecipeId(id) : null,
              Math.min(Math.max(1, item.path("version").asInt()), MAX_RECIPE_VERSION),
              health,
              Math.max(0, item.path("failures").asInt()),
              List.of()));
    } catch (JsonMappingException e) {
      var parts = new StringBuilder();
      for (JsonMappingException.Reference part : e.getPath()) {
        String field = part.getFieldName();
        parts.append(field == null ? " " + (part.getIndex() + 1) : ", " + field);
      }
      String path = parts.toString().replace("steps ", "step ");
      return new ImportEntry.Unusable(place + path, reasonAt(path));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String reasonAt(String path) {
    if (path.endsWith(", action")) {
      return "the action is not one of " + List.of(Step.Action.values());
    }
    return path.equals(", site")
        ? "the site is missing, or is not a host"
        : "a value is missing or of the wrong kind";
  }
}
