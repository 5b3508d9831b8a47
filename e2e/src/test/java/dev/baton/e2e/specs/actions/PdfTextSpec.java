package dev.baton.e2e.specs.actions;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code browser_download} gives a PDF's text, and the file whatever becomes of the text. */
class PdfTextSpec extends Spec {
  private AgentPage page;

  @BeforeEach
  void open() {
    page =
        agent.open(
            site.page(
                "/",
                "Bills <input id=key type=password><script>key.value = 'pear-Tree-7733'</script>"));
  }

  private static PDDocument pdfOf(int pages, String line) throws IOException {
    var document = new PDDocument();
    for (int i = 0; i < pages; i++) {
      document.addPage(new PDPage());
      try (var content = new PDPageContentStream(document, document.getPage(i))) {
        content.beginText();
        content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 10);
        content.newLineAtOffset(20, 700);
        content.showText(line);
        content.endText();
      }
    }
    return document;
  }

  private Reply download(PDDocument document) throws IOException {
    try (document) {
      var bytes = new ByteArrayOutputStream();
      document.save(bytes);
      return download(bytes.toByteArray());
    }
  }

  private Reply download(byte[] bytes) {
    var url = site.route("/bill", request -> Response.bytes("application/pdf", bytes));
    var reply = page.call("browser_download", "url", url);
    assertThat(reply.field("size").asInt()).isEqualTo(bytes.length);
    return reply;
  }

  @Test
  void theTextIsMaskedAndALongOneIsCut() throws IOException {
    assertThat(download(pdfOf(2, "Total 12.50 for Zoë, key pear-Tree-7733")).string("text"))
        .isEqualTo("Total 12.50 for Zoë, key ••••\n\nTotal 12.50 for Zoë, key ••••");

    var cut = download(pdfOf(900, "One of very many lines of this long statement"));
    assertThat(cut.string("text")).hasSize(12_000);
    assertThat(cut.string("advice")).contains("cut", "900 pages");
  }

  @Test
  void aPdfWithoutReadableTextSaysWhy() throws IOException {
    var locked = pdfOf(1, "Locked");
    locked.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));

    assertThat(download(locked).string("advice")).contains("encrypted");
    assertThat(download(pdfOf(1, "")).string("advice")).contains("no text layer");
    assertThat(download("%PDF-1.7 and no more".getBytes(US_ASCII)).string("advice"))
        .contains("damaged");
  }

  @Test
  void aPdfThatUnpacksWithoutBoundIsGivenUpAndTheNextIsRead() throws IOException {
    var document = pdfOf(1, "");
    var content = new PDStream(document);
    var spaces = new byte[1 << 20];
    Arrays.fill(spaces, (byte) ' ');
    try (var stream = content.getCOSObject().createRawOutputStream();
        var packed = new DeflaterOutputStream(stream)) {
      for (int i = 0; i < 300; i++) {
        packed.write(spaces);
      }
    }
    content.getCOSObject().setItem(COSName.FILTER, COSName.FLATE_DECODE);
    document.getPage(0).setContents(content);

    assertThat(download(document).string("advice")).contains("too much time or memory");
    assertThat(download(pdfOf(1, "Next")).string("text")).isEqualTo("Next");
  }
}
