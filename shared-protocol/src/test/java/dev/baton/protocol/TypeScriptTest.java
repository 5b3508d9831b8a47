package dev.baton.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TypeScriptTest {
  @Test
  void theExtensionIsBuiltFromTheseRecords() throws Exception {
    String generated = TypeScript.generate();
    Files.writeString(Path.of("target/wire.ts"), generated);

    assertThat(Path.of("../extension/src/protocol/wire.ts"))
        .as("wire.ts has drifted from shared-protocol; run scripts/generate")
        .hasContent(generated);
  }
}
