package dev.baton.e2e.harness;

import java.awt.image.BufferedImage;
import java.net.URI;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;

/**
 * A PDF as a library other than the extension's reads it.
 *
 * @param strings every string outside the pages' content, such as the title and links' addresses
 */
public record Pdf(String text, String strings, int pages, BufferedImage firstPage) {
  public static Pdf at(String url) {
    return Unchecked.get(
        () -> {
          try (var stream = URI.create(url).toURL().openStream();
              var document = Loader.loadPDF(stream.readAllBytes())) {
            var strings = new StringBuilder();
            collect(
                document.getDocument().getTrailer(),
                strings,
                Collections.newSetFromMap(new IdentityHashMap<>()));
            return new Pdf(
                new PDFTextStripper().getText(document),
                strings.toString(),
                document.getNumberOfPages(),
                new PDFRenderer(document).renderImage(0));
          }
        });
  }

  private static void collect(COSBase value, StringBuilder strings, Set<COSBase> seen) {
    if (value instanceof COSString string) {
      strings.append(string.getString()).append('\n');
    } else if (value instanceof COSObject reference && seen.add(reference)) {
      collect(reference.getObject(), strings, seen);
    } else if (value instanceof COSArray array) {
      array.forEach(item -> collect(item, strings, seen));
    } else if (value instanceof COSDictionary dictionary && seen.add(dictionary)) {
      dictionary.getValues().forEach(item -> collect(item, strings, seen));
    }
  }
}
