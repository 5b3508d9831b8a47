package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  private static final OutputFile.Content NEW_CONTENT = out -> out.write("later".getBytes(UTF_8));

  @TempDir Path folder;

  @Test
  void aWriteThatFailsLeavesTheEarlierFileAndNoOther() throws IOException {
    Path file = Files.writeString(folder.resolve("export.json"), "earlier");
    OutputFile.Content failing =
        out -> {
          NEW_CONTENT.writeTo(out);
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> OutputFile.write(file, failing))
        .hasMessage("Cannot write " + file + ": its disk is full.");

    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("export.json");
  }

  @Test
  void aFolderOrAMissingParentIsReported() {
    assertThatThrownBy(() -> OutputFile.write(folder, NEW_CONTENT))
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> OutputFile.write(folder.resolve("typo/a.json"), NEW_CONTENT))
        .hasMessageEndingWith("its folder does not exist.");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aLinkAndThePermissionsAreKept() throws IOException {
    Path file = Files.writeString(folder.resolve("export.json"), "earlier");
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(file, permissions);
    Path link = Files.createSymbolicLink(folder.resolve("latest.json"), file);

    OutputFile.write(link, NEW_CONTENT);

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("later");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }
}
