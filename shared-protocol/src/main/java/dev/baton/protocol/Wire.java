package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Encodes and decodes frames as JSON. Decoding fails if a required field is missing. */
public final class Wire {
  /**
   * Without these limits, a frame of many small values would take thirty times its size in memory.
   */
  private static final StreamReadConstraints BOUNDS =
      StreamReadConstraints.builder().maxNestingDepth(64).maxTokenCount(500_000).build();

  private static final ObjectMapper JSON =
      JsonMapper.builder(JsonFactory.builder().streamReadConstraints(BOUNDS).build())
          .annotationIntrospector(new WireIntrospector())
          .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null))
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .build();

  private Wire() {}

  /** The text of a frame. */
  public static String encode(Object frame) {
    try {
      return JSON.writeValueAsString(frame);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The frame in {@code text}. The exception's message can quote the frame: do not log it. */
  public static <T> T decode(String text, Class<T> type) throws JsonProcessingException {
    return present(JSON.readValue(text, type), type);
  }

  /** A result as {@link FromExtension.Succeeded} carries it. */
  public static JsonNode encodeResult(Object result) {
    return JSON.valueToTree(result);
  }

  /** The result of {@code command}, as the type that it declares. */
  @SuppressWarnings("unchecked") // resultType reads R from the command's own declaration.
  public static <R> R decodeResult(Command<R> command, JsonNode result)
      throws JsonProcessingException {
    Class<R> type = (Class<R>) Shapes.resultType(command.getClass());
    return present(JSON.treeToValue(result, type), type);
  }

  private static <T> T present(@Nullable T decoded, Class<T> type) throws JsonProcessingException {
    if (decoded == null) {
      throw MismatchedInputException.from(null, type, "null is no " + type.getSimpleName());
    }
    return decoded;
  }
}
