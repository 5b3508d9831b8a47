package dev.baton.outbound;

import com.google.common.io.ByteSource;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** What came of one GET. */
public sealed interface FetchResult {
  /**
   * The server answered.
   *
   * @param location where it redirects to, as it was sent; empty for any other answer
   * @param mediaType in lower case, without parameters; empty if it named none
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

  /** No answer came. */
  record Failed(String reason) implements FetchResult {}
}
