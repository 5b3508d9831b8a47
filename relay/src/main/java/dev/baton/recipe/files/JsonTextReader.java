package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.baton.failure.FailureException;
import java.io.BufferedInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/**
 * Decodes JSON as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark,
 * and with padding at either end. Legacy code pages are rejected, since a wrong guess would change
 * URLs.
 */
final class JsonTextReader extends FilterReader {
  private static final CharMatcher PADDING = CharMatcher.anyOf("\uFEFF\u0000\u001A");

  /** A lone surrogate, which the decoder substitutes for invalid bytes. */
  private static final char MALFORMED = '\uDC00';

  private final Charset charset;
  private int line = 1;
  private char previous;
  private boolean hasStarted;
  private boolean hasEnded;

  private JsonTextReader(InputStream bytes, Charset charset) {
    super(
        new InputStreamReader(
            bytes,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(MALFORMED))));
    this.charset = charset;
  }

  /** JSON starts with an ASCII character, which in UTF-16 has one zero byte. */
  static Reader of(InputStream content) throws IOException {
    var bytes = new BufferedInputStream(content);
    bytes.mark(2);
    int first = bytes.read();
    int second = bytes.read();
    bytes.reset();
    if (second == 0 || (first == 0xFF && second == 0xFE)) {
      return new JsonTextReader(bytes, UTF_16LE);
    }
    return new JsonTextReader(
        bytes, first == 0 || (first == 0xFE && second == 0xFF) ? UTF_16BE : UTF_8);
  }

  /** Replaces padding with spaces. A byte order mark that is not at the start is kept as text. */
  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      char next = buffer[i];
      if (PADDING.matches(next) && !(hasStarted && next == '\uFEFF')) {
        buffer[i] = ' ';
        hasEnded = hasStarted;
      } else if ((next == MALFORMED && !Character.isHighSurrogate(previous)) || hasEnded) {
        throw FailureException.invalid(
            "line %d: not valid %s (save the file as UTF-8)".formatted(line, charset));
      } else {
        hasStarted = true;
        previous = next;
        line += next == '\n' ? 1 : 0;
      }
    }
    return count;
  }
}
