package dev.baton.outbound;

import com.google.common.io.ByteSource;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The result of one GET. */
public sealed interface FetchResult {
  /**
   * The server answered.
   *
   * @param location a redirect's Location header, unresolved; empty for other responses
   * @param mediaType in lower case, without parameters; empty if the server sent none
   * @param body decompressed
   * @param complete false if the body was cut short: by the limit, the deadline or the server
   */
  record Response(
      int status,
      String location,
      String mediaType,
      @Nullable Charset charset,
      ByteSource body,
      boolean complete)
      implements FetchResult {
    public boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  /** The {@link AddressRule} forbids it, and no connection was made. */
  record Refused() implements FetchResult {}

  /** The request failed without a response. */
  record Failed(String reason) implements FetchResult {}
}
