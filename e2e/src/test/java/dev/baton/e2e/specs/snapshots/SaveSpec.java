package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Pdf;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** {@code browser_save}. The test pages draw in red whatever must be hidden. */
class SaveSpec extends Spec {
  private static final String SECRET = "plum-Tree-5521";
  private static final String FIELD =
      "<input id=field type=password><script>field.value = '" + SECRET + "'</script>";
  private static final String RED = "<body style='background: red'>Private words";

  private static Reply save(AgentPage page, String format) {
    return page.call("browser_save", "format", format);
  }

  private static BufferedImage pngOf(Reply saved) throws IOException {
    try (var stream = URI.create(saved.string("link")).toURL().openStream();
        var input = ImageIO.createImageInputStream(stream)) {
      var reader = ImageIO.getImageReadersByFormatName("png").next();
      reader.setInput(input);
      return reader.read(0);
    }
  }

  private static boolean hasRed(BufferedImage image) {
    var all = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    return Arrays.stream(all)
        .mapToObj(Color::new)
        .anyMatch(each -> each.getRed() > Math.max(each.getGreen(), each.getBlue()) + 80);
  }

  @Test
  void aPdfHasThePagesTextAndNoSecretWhateverPrintingRevealsAndThePageIsUnchanged() {
    var granted = sites.fresh("example.org").page("/", "Framed terms " + SECRET);
    var markup =
        """
        <title>Receipt for SECRET</title>
        <style>
          .print { display: none }
          input { transition: all 9s }
          @media print {
            .print { display: block }
            input, iframe { visibility: visible !important; opacity: 1 !important }
            a::after { content: ' ' attr(href) }
          }
        </style>
        <h1>Receipt 1042</h1> FIELD <input autocomplete="cc-csc" value="737" style="color: red">
        <p>Signed with plum-<b>Tree</b>-5521 today <a href="/again?p=SECRET">Again</a> <a href="/help">Help</a>
        <p class="print">Printed SECRET</p> <p id="late"></p> <p id="later"></p>
        <div contenteditable><p>Note SECRET</p></div> <img alt="SECRET">
        <iframe src="%s"></iframe> <iframe src="%s"></iframe>
        <p style="margin-top: 2000px">The end</p>
        <button onclick="record('same', before === document.documentElement.outerHTML)">Compare</button>
        <script>
          onbeforeprint = () => { field.type = 'text'; late.textContent = 'Late ' + field.value; };
          const media = matchMedia('print');
          media.onchange = () => { later.textContent = media.matches ? 'Later ' + field.value : ''; };
          onafterprint = () => { field.type = 'password'; late.textContent = ''; };
          onload = () => { window.before = document.documentElement.outerHTML; };
        </script>
        """
            .formatted(granted, sites.at("localhost").page("/private", RED))
            .replace("FIELD", FIELD)
            .replace("SECRET", SECRET);
    var page = agent.open(site.page("/", markup));

    var saved = save(page, "pdf");

    var pdf = Pdf.at(saved.string("link"));
    assertThat(pdf.text())
        .contains(
            "Receipt 1042", "today", "Printed ••••", "Late ••••", "Framed terms ••••", "The end")
        .doesNotContain("plum", "Tree", "5521", "737", "Private");
    assertThat(pdf.strings()).contains("Receipt for ••••", "/help").doesNotContain("plum");
    assertThat(hasRed(pdf.firstPage())).isFalse();
    assertThat(saved.string("name")).isEqualTo("Receipt for.pdf");
    assertThat(saved.string("advice")).contains("Frames that you may not read");
    assertThat(chromium.frontUrl()).doesNotContain(site.host());
    page.click("text=Compare");
    assertThat(site.recorded("same")).containsExactly("true");
  }

  @Test
  void anUntitledPageGivesItsPdfNoTokenFromItsAddress() {
    var page =
        agent.open(site.page("/", "<a href='#end'>Paid</a><p id=end>End") + "?token=Zq81xk2");

    var pdf = Pdf.at(save(page, "pdf").string("link"));

    assertThat(pdf.text()).contains("Paid");
    assertThat(pdf.strings()).doesNotContain("Zq81xk2");
  }

  @Test
  void aSecretThatCannotBeTakenOutOfThePrintMakesThePdfAPicture() {
    var page =
        agent.open(
            site.page(
                "/",
                "<style>@page { @top-center { content: '%s' } }</style><body style='background: blue; height: 3000px'>Receipt %s"
                    .formatted(SECRET, FIELD)));

    var saved = save(page, "pdf");

    var pdf = Pdf.at(saved.string("link"));
    assertThat(saved.string("advice")).contains("picture of the page", "showed a secret");
    assertThat(pdf.text()).isBlank();
    assertThat(pdf.pages()).isGreaterThan(1);
    assertThat(new Color(pdf.firstPage().getRGB(300, 400)).getBlue()).isGreaterThan(240);
  }

  @Test
  void aPngHasTheWholePageWithSecretsAndUngrantedFramesCovered() throws IOException {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <body style="margin: 0"><div style="height: 17000px">Top %s</div>
                <div style="height: 300px; background: blue"><b style="color: red">%s</b><iframe src="%s"></iframe></div>
                """
                    .formatted(FIELD, SECRET, sites.at("localhost").page("/private", RED))));

    var image = pngOf(save(page, "png"));

    assertThat(image.getHeight()).isEqualTo(17_300);
    assertThat(new Color(image.getRGB(700, 17_290))).isEqualTo(Color.BLUE);
    assertThat(hasRed(image)).isFalse();
  }

  @Test
  void aPngOfTooLongAPageSaysThatItIsCut() throws IOException {
    var saved =
        save(agent.open(site.page("/", "<body style='margin: 0; height: 90000px'>Top")), "png");

    assertThat(saved.string("advice"))
        .contains("is cut", "by " + pngOf(saved).getHeight(), "by 90000");
  }
}
