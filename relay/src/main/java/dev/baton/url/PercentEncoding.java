package dev.baton.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;

/** Reads percent-encoding. A text that is not validly encoded stays as it is. */
public final class PercentEncoding {
  private PercentEncoding() {}

  /** A piece of a URL as a person would read it, with a space for each plus sign. */
  public static String decode(String piece) {
    try {
      return URLDecoder.decode(piece, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return piece;
    }
  }

  /** For a host, a user name or a password, where a plus sign is itself. */
  public static String decodeKeepingPlus(String piece) {
    return String.join(
        "+", Splitter.on('+').splitToStream(piece).map(PercentEncoding::decode).toList());
  }
}
