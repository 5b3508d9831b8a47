package dev.baton.e2e.bench.drivers;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.baton.e2e.harness.Json;
import org.jspecify.annotations.Nullable;

/** One reply: its text, and its structured content if it has any. */
public record ToolReply(String tool, String text, @Nullable Object structured) {
  private static final Encoding O200K =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  /**
   * The tokens of the text or of the JSON, whichever is larger, because a client shows its model
   * only one of them.
   */
  public int tokens() {
    var json = structured == null ? "" : Json.of(structured).toString();
    return Math.max(O200K.countTokensOrdinary(text), O200K.countTokensOrdinary(json));
  }
}
