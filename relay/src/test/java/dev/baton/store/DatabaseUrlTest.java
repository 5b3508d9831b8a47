package dev.baton.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
  @Test
  void onlyTheHostsAndTheNameAreShown() {
    var url = new DatabaseUrl(" postgres://ada@a.test:5433,[::1]/baton?password=x%20y&ssl\n");

    assertThat(url).hasToString("postgresql://a.test:5433,[::1]/baton");
    assertThat(url.properties()).isEqualTo(Map.of("user", "ada", "password", "x y", "ssl", "true"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2",
        "mysql://ada:hunter2@db/baton",
        "postgresql://ada:hunter2@db",
        "postgresql://ada:hunter2/baton",
        "postgresql://ada:hunter2@db:port/baton",
        "postgresql://ada:hunter2@db:65536/baton",
        "postgresql://ada:hunter2@/baton",
        "postgresql://ada:hunter2@db/100%",
        "postgresql://db/baton&password=hunter2",
        "postgresql://db/baton;password=hunter2",
        "host=db password=hunter2"
      })
  void anotherFormIsRefusedWithoutBeingQuoted(String text) {
    assertThatThrownBy(() -> new DatabaseUrl(text))
        .hasMessageContaining("takes a URL of this form")
        .hasMessageNotContaining("hunter2");
  }

  @Property(seed = "1")
  void anEscapedPasswordArrivesWholeAndIsNotShown(@ForAll String password) {
    assertPassword(URLEncoder.encode(password, UTF_8).replace("+", "%20"), password);
  }

  @Property(seed = "2")
  void soDoesOneThatWasNotEscaped(
      @ForAll @Chars({'@', ':', '/', '?', '#', '&', '=', '+', '%', ' ', ',', '[', 'x', 'é'})
          String password) {
    assertPassword(password, password);
  }

  private static void assertPassword(String typed, String meant) {
    var url = new DatabaseUrl("postgresql://ada:" + typed + "@db/baton?ssl=true");

    assertThat(url.properties()).isEqualTo(Map.of("user", "ada", "password", meant, "ssl", "true"));
    assertThat(url).hasToString("postgresql://db/baton");
  }
}
