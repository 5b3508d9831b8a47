package dev.baton.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.fixture.Postgres;
import dev.baton.fixture.Sql;
import dev.baton.fixture.Wait;
import dev.baton.store.StoreException.Fault;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL has. {@link DatabaseTest} has the guarantees of both databases. */
class PostgresDatabaseTest {
  private static final String WORKSPACES = "SELECT name FROM workspace";

  private static CompletableFuture<Void> onNewThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  @Test
  void severalFirstStartsAtOnceMigrateOnce() {
    String url = Postgres.newDatabase();
    var ready = new CountDownLatch(6);
    Runnable start =
        () -> {
          ready.countDown();
          Uninterruptibles.awaitUninterruptibly(ready);
          Postgres.open(url).close();
        };

    Stream.generate(() -> onNewThread(start)).limit(6).toList().forEach(Wait::of);

    try (var database = Postgres.open(url)) {
      assertThat(Sql.texts(database, WORKSPACES)).containsExactly("default");
      assertThat(Sql.number(database, "SELECT version FROM schema_version"))
          .isEqualTo(Migrations.LATEST);
    }
  }

  @Test
  void aNewerSchemaIsRefusedButARunningRelayGoesOnWithIt() {
    String url = Postgres.newMigratedDatabase();
    try (var older = Postgres.open(url)) {
      Runnable read = () -> older.atomically(() -> Sql.texts(older, "SELECT * FROM workspace"));
      // The driver prepares a statement on the server from its fifth use.
      Stream.generate(() -> read).limit(10).forEach(Runnable::run);

      older.update("ALTER TABLE workspace ADD COLUMN added TEXT");
      older.update("UPDATE schema_version SET version = version + 1");

      read.run();
      assertThatThrownBy(() -> Postgres.open(url)).hasMessageContaining("newer Baton");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"SQL_ASCII", "UTF8"})
  void inTheCLocaleAllTextIsKeptAndNamesIgnoreCase(String encoding) {
    String url = Postgres.newDatabase("TEMPLATE template0 LOCALE 'C' ENCODING '" + encoding + "'");
    try (var database = Postgres.open(url)) {
      Sql.update(database, "INSERT INTO workspace (name) VALUES (?)", "Zoë 東京 🚀");

      assertThat(Sql.texts(database, WORKSPACES + " WHERE name = 'zOë 東京 🚀'"))
          .containsExactly("Zoë 東京 🚀");
    }
  }

  @Test
  void anEncodingThatCannotHoldAllTextIsRefused() {
    String url = Postgres.newDatabase("TEMPLATE template0 LOCALE 'C' ENCODING 'LATIN1'");

    assertThatThrownBy(() -> Postgres.open(url)).hasMessageContainingAll("LATIN1", "UTF8");
  }

  private static List<String> heardBy(Database database) {
    var heard = new CopyOnWriteArrayList<String>();
    var signals = new Signals();
    signals.listen(Signal.HANDOFF_ENDED, heard::add);
    signals.listen(Signal.ACCESS_CHANGED, none -> heard.add("access"));
    signals.onReconnect(() -> heard.add("catch-up"));
    database.watch(signals);
    return heard;
  }

  @Test
  void aCommittedSignalReachesTheOthersAndATriggersReachesAll() {
    String url = Postgres.newMigratedDatabase();
    try (var sender = Postgres.open(url);
        var other = Postgres.open(url)) {
      List<String> own = heardBy(sender);
      List<String> heard = heardBy(other);

      assertThatThrownBy(
              () ->
                  sender.atomically(
                      () -> {
                        sender.signal(Signal.HANDOFF_ENDED, "rolled back");
                        throw new ArithmeticException();
                      }))
          .isInstanceOf(ArithmeticException.class);
      sender.update("NOTIFY baton, 'OF_A_NEWER_RELAY'");
      sender.signal(Signal.HANDOFF_ENDED, "a key");
      sender.update("INSERT INTO identity VALUES ('i', 'mail', 1, NULL, '', 'ACTIVE')");

      Wait.until(() -> own.contains("access") && heard.contains("access"));
      assertThat(heard).containsExactly("a key", "access");
      assertThat(own).containsExactly("access");
    }
  }

  @Test
  void whileTheDatabaseIsAwayNoConnectionIsTriedAndAfterwardsAllWorksAgain() {
    String url = Postgres.newMigratedDatabase();
    try (var database = Postgres.open(url)) {
      List<String> heard = heardBy(database);
      Sql.texts(database, WORKSPACES);

      Postgres.cutAccess(url);
      Wait.until(() -> database.fault().isPresent());

      assertThat(database.fault()).contains(Fault.UNREACHABLE);
      assertThatThrownBy(() -> Sql.texts(database, WORKSPACES))
          .hasMessage(Fault.UNREACHABLE.message)
          .hasNoCause();

      Postgres.restoreAccess(url);
      Wait.until(() -> heard.contains("catch-up"));

      assertThat(database.fault()).isEmpty();
      database.update("NOTIFY baton, 'HANDOFF_ENDED other later'");
      Wait.until(() -> heard.contains("later"));
    }
  }

  @Test
  void aTransactionThatLosesItsConnectionFailsClearlyAndLeavesNothing() {
    String url = Postgres.newMigratedDatabase();
    try (var database = Postgres.open(url)) {
      Runnable work =
          () -> {
            database.update("INSERT INTO workspace (name) VALUES ('lost')");
            Postgres.cutAccess(url);
            Postgres.restoreAccess(url);
          };

      assertThatThrownBy(() -> database.atomically(work)).hasMessage(Fault.UNREACHABLE.message);
    }
    try (var database = Postgres.open(url)) {
      assertThat(Sql.texts(database, WORKSPACES)).containsExactly("default");
    }
  }

  @Test
  void aTransactionDoesNotWaitForOneOnAnotherSubject() {
    try (var database = Postgres.open(Postgres.newMigratedDatabase())) {
      var settings = new SettingStore(database);
      Runnable other = () -> database.atomicallyOn("b", () -> settings.put("name", "b"));

      database.atomicallyOn(
          "a",
          () -> {
            Wait.of(onNewThread(other));
            assertThat(settings.find("name")).contains("b");
          });
    }
  }
}
