package dev.baton.recipe.crawling;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Determines the charset of a page, and the charset in which its forms are submitted. */
final class Encodings {
  private Encodings() {}

  /**
   * A byte order mark overrides the header, and the header overrides the markup. UTF-16 and UTF-32
   * markup always has zero bytes, so those labels are ignored on a body without any.
   */
  static Document parse(byte[] body, @Nullable Charset header, String url, Parser parser) {
    boolean mayBeWide = Bytes.contains(body, (byte) 0);
    Charset declared = header != null && isUtf16Or32(header) && !mayBeWide ? null : header;
    Document page = read(body, declared, url, parser);
    return isUtf16Or32(page.charset()) && !mayBeWide ? read(body, UTF_8, url, parser) : page;
  }

  /** A browser sends the forms of a UTF-16 page in UTF-8. */
  static boolean sendsUtf8(Element form, Document page) {
    Charset charset = page.charset();
    for (String label : Splitter.onPattern("[\\s,]+").split(form.attr("accept-charset"))) {
      try {
        charset = Charset.forName(label);
        break;
      } catch (IllegalArgumentException unknown) {
        // A browser tries the next label.
      }
    }
    return charset.equals(UTF_8) || isUtf16Or32(charset);
  }

  private static boolean isUtf16Or32(Charset charset) {
    return charset.name().matches("(?i).*UTF-(?:16|32).*");
  }

  private static Document read(byte[] body, @Nullable Charset charset, String url, Parser parser) {
    try {
      return Jsoup.parse(
          new ByteArrayInputStream(body), charset == null ? null : charset.name(), url, parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
