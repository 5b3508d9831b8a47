package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.baton.access.FailureException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** JSON as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
final class SavedText {
  private static final CharMatcher PADDING = CharMatcher.anyOf("\uFEFF\u0000\u001A");

  private SavedText() {}

  /** An old code page is refused rather than guessed at, since a wrong guess would change URLs. */
  static String decode(byte[] bytes) {
    Charset charset = charsetOf(bytes);
    var text = CharBuffer.allocate(bytes.length);
    boolean malformed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
    text.flip();
    if (malformed) {
      throw FailureException.invalid(
          "line %d: not valid %s (save the file as UTF-8)"
              .formatted(CharMatcher.is('\n').countIn(text) + 1, charset));
    }
    return PADDING.trimFrom(text);
  }

  /** JSON starts with an ASCII character, which in UTF-16 has one zero byte. */
  private static Charset charsetOf(byte[] bytes) {
    int first = bytes.length < 2 ? 0x2020 : Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort());
    if (first == 0xFFFE || (first & 0xFF) == 0) {
      return UTF_16LE;
    }
    return first == 0xFEFF || first >> 8 == 0 ? UTF_16BE : UTF_8;
  }
}
