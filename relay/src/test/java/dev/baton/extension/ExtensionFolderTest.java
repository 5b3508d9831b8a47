package dev.baton.extension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtensionFolderTest {
  @TempDir Path folder;

  @Test
  void anUpgradeReplacesWhatDiffersAndTouchesNothingElse() throws Exception {
    ExtensionFolder.unpack(folder);
    String worker = Files.readString(folder.resolve("worker.js"));
    Files.writeString(folder.resolve("manifest.json"), "{\"name\": \"Baton\"}");
    Files.writeString(folder.resolve("worker.js"), "old");
    Files.writeString(folder.resolve("stale.js"), "old");
    Path same = Files.setLastModifiedTime(folder.resolve("popup.html"), FileTime.fromMillis(0));

    ExtensionFolder.unpack(folder);

    assertThat(folder.resolve("manifest.json")).content().contains("manifest_version");
    assertThat(Files.readString(folder.resolve("worker.js"))).isEqualTo(worker);
    assertThat(folder.resolve("stale.js")).doesNotExist();
    assertThat(Files.getLastModifiedTime(same).toMillis()).isZero();
  }

  @Test
  void anInterruptedRunIsFinished() throws Exception {
    Files.writeString(folder.resolve(".partial"), "{\"manifest_");

    ExtensionFolder.unpack(folder);

    assertThat(folder.resolve("worker.js")).exists();
    assertThat(folder.resolve(".partial")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifest.json", "src/index.ts"})
  void someoneElsesFolderIsRefusedUntouched(String name) throws Exception {
    Path own = folder.resolve(name);
    Files.createDirectories(own.getParent());
    Files.writeString(own, "{\"name\": \"Mine\"}");

    assertThatThrownBy(() -> ExtensionFolder.unpack(folder)).hasMessageContaining("--data");

    assertThat(own).hasContent("{\"name\": \"Mine\"}");
    assertThat(folder.resolve("worker.js")).doesNotExist();
  }

  @Test
  void filesInSubfoldersAreRecognisedUnderWindowsPaths() throws Exception {
    try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
      Path target = windows.getPath("C:\\Users\\Zoë B\\extension");
      ExtensionFolder.unpack(target);
      Path icon =
          Files.setLastModifiedTime(target.resolve("icons\\16.png"), FileTime.fromMillis(0));

      ExtensionFolder.unpack(target);

      assertThat(Files.getLastModifiedTime(icon).toMillis()).isZero();
    }
  }
}
