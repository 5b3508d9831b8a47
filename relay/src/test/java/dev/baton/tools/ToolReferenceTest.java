package dev.baton.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ToolReferenceTest {
  @Test
  void theReferenceIsMadeFromTheDefinitions() throws IOException {
    String generated =
        ToolReference.of(
            new Tools(null, null, null, null, null, null, null, null, null, null, null, null)
                .all());
    Files.writeString(Path.of("target/tools.md"), generated);

    assertThat(Path.of("../docs/tools.md"))
        .as("docs/tools.md has drifted from the tools; run scripts/generate")
        .hasContent(generated);
  }
}
