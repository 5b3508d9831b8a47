package dev.baton.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChromiumProgramTest {
  private static final Path PROGRAM = Path.of("browser");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Chromium 140.0.7339.80 built on Debian GNU/Linux 12 (bookworm)\n",
        "a launcher's warning\nGoogle Chrome for Testing 156.0.8078.73 \n"
      })
  void aRecentChromiumIsAccepted(String output) {
    assertThat(ChromiumProgram.checkVersion(PROGRAM, output))
        .matches("browser is [A-Za-z ]+ [\\d.]+");
  }

  @ParameterizedTest
  @CsvSource({
    "Google Chrome 156.0.8078.73,does not load an extension",
    "Google Chrome 157.0.8100.3 beta,does not load an extension",
    "Chromium 139.0.7258.5,version 140 or later",
    "Chromium 156.0.8078.73 snap,as a snap",
    "'',does not tell its version"
  })
  void anyOtherProgramIsRefusedWithTheReason(String output, String reason) {
    assertThatThrownBy(() -> ChromiumProgram.checkVersion(PROGRAM, output))
        .hasMessageContaining(reason);
  }

  @Test
  void rootAloneLosesTheSandbox() {
    var folder = new BrowserFolder(Path.of("desk"));
    for (Screen screen : Screen.values()) {
      assertThat(ChromiumFlags.of(folder, screen, false))
          .noneMatch(flag -> flag.matches(".*(sandbox|debugging).*"));
      assertThat(ChromiumFlags.of(folder, screen, true)).contains("--no-sandbox");
    }
  }
}
