package dev.baton;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.protocol.Wire;
import dev.baton.recipe.Template;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the algorithms that exist at both ends with the cases that the extension also runs. */
class SharedCasesTest {
  record SiteCase(String origin, String url, boolean covered) {}

  record TemplateCase(String kind, String template, String q, String filled) {}

  private static <T> T read(String file, Class<T> type) throws IOException {
    return Wire.decode(Files.readString(Path.of("../shared-protocol/cases", file)), type);
  }

  static SiteCase[] sites() throws IOException {
    return read("site-coverage.json", SiteCase[].class);
  }

  static TemplateCase[] templates() throws IOException {
    return read("templates.json", TemplateCase[].class);
  }

  @ParameterizedTest
  @MethodSource("sites")
  void anOriginCoversItsHostAndSubdomains(SiteCase row) {
    Site site = Site.of(WebUrl.parseOrigin(row.origin()));

    assertThat(WebUrl.tryParse(row.url()).filter(site::covers).isPresent())
        .isEqualTo(row.covered());
  }

  @ParameterizedTest
  @MethodSource("templates")
  void aValueIsEscapedForItsPlaceInATemplate(TemplateCase row) {
    Map<String, String> values = Map.of("q", row.q());

    String filled =
        switch (row.kind()) {
          case "url" -> Template.fillUrl(row.template(), values);
          case "locator" -> Template.fillLocator(row.template(), values);
          default -> Template.fillText(row.template(), values);
        };

    assertThat(filled).isEqualTo(row.filled());
  }
}
