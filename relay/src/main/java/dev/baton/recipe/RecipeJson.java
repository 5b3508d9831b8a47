package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.List;

/** A recipe's JSON form, for the database and for files. Empty and false values are omitted. */
public final class RecipeJson {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_DEFAULT, null))
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private RecipeJson() {}

  public static ObjectNode write(Recipe recipe) {
    return JSON.valueToTree(recipe);
  }

  /** The scope defaults to the whole site, and the source to imported. */
  public static Recipe read(ObjectNode given) throws JsonProcessingException {
    ObjectNode whole = JSON.createObjectNode().put("scope", "/").put("source", "imported");
    for (var field : given.properties()) {
      JsonNode value = field.getValue();
      if (!value.isNull()) {
        whole.set(field.getKey(), value);
      }
    }
    // Given an object, Jackson would build these field by field and bypass their parsers.
    for (String name : List.of("site", "scope")) {
      if (!whole.path(name).isTextual()) {
        throw JsonMappingException.wrapWithPath(
            new IllegalArgumentException("Not a string"), Recipe.class, name);
      }
    }
    return JSON.treeToValue(whole, Recipe.class);
  }

  public static Recipe readStored(String body) {
    try {
      return JSON.readValue(body, Recipe.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
