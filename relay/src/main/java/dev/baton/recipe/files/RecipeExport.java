package dev.baton.recipe.files;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.baton.recipe.StoredRecipe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/**
 * Writes Baton's own recipe file, one recipe at a time. The output is the same on every platform,
 * and is ASCII so that shell redirection cannot corrupt it. It is not valid JSON until {@link
 * #finish}, so a failed export cannot be mistaken for a complete one.
 */
public final class RecipeExport {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .build();

  private final JsonGenerator json;
  private int count;

  public RecipeExport(Writer out) throws IOException {
    var lines = new DefaultIndenter("  ", "\n");
    json = JSON.createGenerator(out);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(lines)
            .withArrayIndenter(lines));
    json.writeStartObject();
    json.writeStringField("format", BatonFormat.FORMAT);
    json.writeNumberField("version", BatonFormat.VERSION);
    json.writeArrayFieldStart(BatonFormat.RECIPES);
  }

  public void add(StoredRecipe stored) {
    try {
      json.writeTree(BatonFormat.write(stored));
      count++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Flushes, and returns the number of recipes. */
  public int finish() throws IOException {
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
    return count;
  }
}
