package dev.baton.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TypeScriptTest {
  @Test
  void wireTsIsUpToDate() throws Exception {
    assertUpToDate("wire.ts", TypeScript.generateWire());
  }

  @Test
  void rulesTsIsUpToDate() throws Exception {
    assertUpToDate("rules.ts", TypeScript.generateRules());
  }

  /** Also leaves the expected text in target/, from where scripts/generate copies it. */
  private static void assertUpToDate(String file, String generated) throws Exception {
    Files.writeString(Path.of("target", file), generated);

    assertThat(Path.of("../extension/src/protocol", file))
        .as("%s has drifted from shared-protocol; run scripts/generate", file)
        .hasContent(generated);
  }
}
