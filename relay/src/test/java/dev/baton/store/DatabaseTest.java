package dev.baton.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.failure.FailureException;
import dev.baton.fixture.LogCapture;
import dev.baton.fixture.Sql;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.TestDatabase;
import dev.baton.fixture.Wait;
import dev.baton.store.StoreException.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DatabaseTest {
  private static final String SECRET = "hunter2";
  private static final String COUNT = "SELECT count(*) FROM setting";

  @TempDir Path data;

  private Database open() {
    return TestDatabase.open(data);
  }

  private static CompletableFuture<Void> onNewThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  static Stream<Named<Consumer<Database>>> failingStatements() {
    String twice = "INSERT INTO setting VALUES (:secret, :secret), (:secret, :secret)";
    return Stream.of(
        named(
            "a broken constraint",
            database -> database.update(twice, update -> update.bind("secret", SECRET))),
        named(
            "a batch",
            database -> database.batch(twice, batch -> batch.bind("secret", SECRET).add())),
        named(
            "a value of the wrong type",
            database -> Sql.update(database, "INSERT INTO sign_in VALUES ('', ?)", SECRET)),
        named(
            "a row with a missing value",
            database -> Sql.update(database, "INSERT INTO setting VALUES (?, NULL)", SECRET)),
        named(
            "a missing parameter",
            database -> database.update(twice, update -> update.bind("other", SECRET))),
        named(
            "a needless parameter",
            database ->
                database.update("DELETE FROM setting", update -> update.bind("secret", SECRET))),
        named(
            "an unknown type",
            database ->
                database.update(
                    twice, update -> update.bind("secret", new AtomicReference<>(SECRET)))),
        named(
            "a value that cannot be mapped",
            database ->
                database.query(
                    "SELECT :secret",
                    query -> query.bind("secret", SECRET).mapTo(Fault.class).one())),
        named(
            "a slow query",
            database ->
                database.slowQuery(
                    "SELECT :secret FROM nowhere",
                    query -> query.bind("secret", SECRET).mapTo(String.class).one())),
        named(
            "a commit",
            database ->
                database.atomically(
                    () -> {
                      database.update(
                          "CREATE TABLE late (name TEXT REFERENCES setting DEFERRABLE INITIALLY DEFERRED)");
                      Sql.update(database, "INSERT INTO late VALUES (?)", SECRET);
                    })));
  }

  @ParameterizedTest
  @MethodSource("failingStatements")
  void noExceptionOrLogQuotesABoundValue(Consumer<Database> statement) {
    try (var database = open();
        var log = new LogCapture()) {
      Throwable thrown = catchThrowable(() -> statement.accept(database));

      assertThat(Throwables.getStackTraceAsString(thrown)).doesNotContain(SECRET);
      assertThat(FailureException.failureOf(thrown).message()).doesNotContain(SECRET);
      assertThat(log.text()).contains("ERROR").doesNotContain(SECRET);
    }
  }

  @Test
  void openingAndClosingLogNothing() {
    try (var log = new LogCapture()) {
      open().close();

      assertThat(log.text()).isEmpty();
    }
  }

  @Test
  @SqliteOnly
  void commitsAreDurableAndForeignKeysAreEnforced() {
    try (var database = open()) {
      database.atomically(
          () -> {
            assertThat(Sql.texts(database, "PRAGMA journal_mode")).containsExactly("wal");
            assertThat(Sql.number(database, "PRAGMA synchronous")).as("FULL").isEqualTo(2);
            assertThat(Sql.number(database, "PRAGMA foreign_keys")).isOne();
          });
    }
  }

  @Test
  void onlyATransactionSeesItsWritesUntilItCommitsAndNoReadWaitsForIt() {
    try (var database = open()) {
      var counts = new ArrayList<Long>();
      Runnable count = () -> counts.add(Sql.number(database, COUNT));
      Runnable countElsewhere = () -> Wait.of(onNewThread(count));

      database.atomically(
          () -> {
            database.atomically(
                () -> {
                  new SettingStore(database).put("a", "b");
                  database.afterCommit(countElsewhere);
                });
            count.run();
            countElsewhere.run();
          });

      assertThat(counts).containsExactly(1L, 0L, 1L);
    }
  }

  @Test
  void readersThatHoldTheWholePoolCanStillReadAndWrite() {
    try (var database = open()) {
      int poolSize =
          database.isShared() ? PostgresDatabase.MAX_CONNECTIONS : SqliteDatabase.MAX_READERS;
      var allReading = new CountDownLatch(poolSize);
      Runnable nested =
          () ->
              database.query(
                  COUNT,
                  query -> {
                    allReading.countDown();
                    Uninterruptibles.awaitUninterruptibly(allReading);
                    Sql.number(database, COUNT);
                    return database.transaction(() -> Sql.number(database, COUNT));
                  });

      var readers = Stream.generate(() -> onNewThread(nested)).limit(2L * poolSize).toList();

      readers.forEach(Wait::of);
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @SqliteOnly
  void aReplacedFileIsNotOpenedAndNothingIsLostIfItIsMovedBack() throws IOException {
    Path file = DataFolder.open(data).database();
    Path moved = data.resolve("moved");
    try (var database = open()) {
      Files.copy(Files.move(file, moved), file);
      new SettingStore(database).put("a", "b");

      assertThat(database.fault()).contains(Fault.GONE);
      assertThat(Sql.number(database, COUNT)).isOne();
      assertThatThrownBy(() -> database.slowQuery(COUNT, query -> query.mapTo(long.class).one()))
          .hasMessage(Fault.GONE.message);

      Files.move(moved, file, StandardCopyOption.REPLACE_EXISTING);
      assertThat(database.fault()).isEmpty();
    }
    try (var reopened = open()) {
      assertThat(Sql.number(reopened, COUNT)).isOne();
    }
  }

  @Test
  void aFailedTransactionLeavesNothingAndQuotesNoValue() {
    try (var database = open()) {
      var listenerRan = new AtomicBoolean();
      Runnable insert =
          () -> Sql.update(database, "INSERT INTO setting VALUES ('a', ?)", "hunter2");

      assertThatThrownBy(
              () ->
                  database.atomically(
                      () -> {
                        insert.run();
                        database.afterCommit(() -> listenerRan.set(true));
                        insert.run();
                      }))
          .hasMessageFindingMatch("(?i)unique")
          .hasMessageNotContaining("hunter2");

      database.atomically(
          () -> assertThat(Sql.number(database, "SELECT count(*) FROM setting")).isZero());
      assertThat(listenerRan).isFalse();
    }
  }

  @Test
  void transactionsOnSeparateConnectionsAreSerialized() {
    Stream.generate(() -> onNewThread(this::countToTen)).limit(4).toList().forEach(Wait::of);

    try (var database = open()) {
      assertThat(Sql.number(database, "SELECT count(*) FROM setting")).isEqualTo(40);
    }
  }

  private void countToTen() {
    try (var database = open()) {
      for (int i = 0; i < 10; i++) {
        database.atomically(
            () ->
                Sql.update(
                    database,
                    "INSERT INTO setting VALUES (?, '')",
                    Sql.number(database, "SELECT count(*) FROM setting")));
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
  void loosenedFolderPermissionsAreRestrictedAgainUnlessItHoldsOtherFiles() throws IOException {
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
