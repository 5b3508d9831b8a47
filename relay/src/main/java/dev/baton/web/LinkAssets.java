package dev.baton.web;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** Serves the link pages' scripts, styles and icon, compressed for a phone on a slow link. */
final class LinkAssets {
  private static final Map<String, String> TYPES_BY_RESOURCE =
      Map.of(
          "card.css", "text/css",
          "handoff.js", "text/javascript",
          "/phone/phone.css", "text/css",
          "/phone/phone.js", "text/javascript",
          "/extension/icons/baton.svg", "image/svg+xml");

  private LinkAssets() {}

  static void addTo(RoutesConfig routes) {
    TYPES_BY_RESOURCE.forEach(
        (name, type) -> {
          Supplier<byte[]> compressed = Suppliers.memoize(() -> compress(name));
          routes.get(
              "/assets/" + name.substring(name.lastIndexOf('/') + 1),
              context -> {
                context.contentType(type).header("Vary", "Accept-Encoding");
                if (acceptsGzip(context)) {
                  context.header("Content-Encoding", "gzip").result(compressed.get());
                } else {
                  context.result(read(name));
                }
              });
        });
  }

  private static boolean acceptsGzip(Context context) {
    var encodings = new QuotedQualityCSV();
    encodings.addValue(context.header("Accept-Encoding"));
    return encodings.getValues().contains("gzip");
  }

  private static byte[] read(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource(LinkAssets.class, name));
  }

  private static byte[] compress(String name) {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(read(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
