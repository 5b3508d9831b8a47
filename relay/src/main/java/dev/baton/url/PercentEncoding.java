package dev.baton.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;

/** Decodes percent-encoding. Text that is not validly encoded is returned unchanged. */
public final class PercentEncoding {
  private PercentEncoding() {}

  /** Decodes part of a URL, and turns each plus sign into a space. */
  public static String decode(String piece) {
    try {
      return URLDecoder.decode(piece, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return piece;
    }
  }

  /** For a host, a user name or a password, where a plus sign is literal. */
  public static String decodeKeepingPlus(String piece) {
    return String.join(
        "+", Splitter.on('+').splitToStream(piece).map(PercentEncoding::decode).toList());
  }
}
