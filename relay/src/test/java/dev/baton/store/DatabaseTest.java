package dev.baton.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.fixture.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path data;

  @Test
  void aFailedTransactionLeavesNothingAndQuotesNoValue() {
    try (var database = new Database(DataFolder.open(data).database())) {
      var followed = new AtomicBoolean();
      Runnable insert = () -> database.update("INSERT INTO setting VALUES ('a', ?)", "hunter2");

      assertThatThrownBy(
              () ->
                  database.atomically(
                      () -> {
                        insert.run();
                        database.afterCommit(() -> followed.set(true));
                        insert.run();
                      }))
          .hasMessageContaining("UNIQUE")
          .hasMessageNotContaining("hunter2");

      database.atomically(
          () -> assertThat(database.number("SELECT count(*) FROM setting")).isZero());
      assertThat(followed).isFalse();
    }
  }

  @Test
  void writersOnSeparateConnectionsTakeTurns() {
    Path file = DataFolder.open(data).database();

    Stream.generate(
            () ->
                CompletableFuture.runAsync(
                    () -> countToTen(file), task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(Wait::of);

    try (var database = new Database(file)) {
      assertThat(database.number("SELECT count(*) FROM setting")).isEqualTo(40);
    }
  }

  private static void countToTen(Path file) {
    try (var database = new Database(file)) {
      for (int i = 0; i < 10; i++) {
        database.atomically(
            () ->
                database.update(
                    "INSERT INTO setting VALUES (?, '')",
                    database.number("SELECT count(*) FROM setting")));
      }
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void theDataFolderIsPrivate() throws IOException {
    DataFolder folder = DataFolder.open(data.resolve("new"));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.path())))
        .isEqualTo("rwx------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.database())))
        .isEqualTo("rw-------");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aFolderThatWasOpenedToOthersIsClosedAgainUnlessItHoldsOtherThings() throws IOException {
    DataFolder folder = DataFolder.open(data);
    var open = PosixFilePermissions.fromString("rwxr-xr-x");
    Files.setPosixFilePermissions(data, open);
    assertThat(FilePermissions.isOpenToOthers(DataFolder.open(data).path())).isFalse();

    Files.setPosixFilePermissions(data, open);
    Files.setPosixFilePermissions(folder.database(), open);
    Files.writeString(data.resolve("notes.txt"), "mine");
    DataFolder.open(data);

    assertThat(FilePermissions.isOpenToOthers(data)).isTrue();
    assertThat(FilePermissions.isOpenToOthers(folder.database())).isFalse();
  }
}
