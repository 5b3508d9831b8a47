package dev.baton.server;

import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.FilePermissions;
import dev.baton.store.SettingStore;
import dev.baton.token.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The address that the relay last served on, for the links that admin commands print. */
public final class LastAddress {
  private LastAddress() {}

  public static String read(Database database) {
    return new SettingStore(database).find("public_url").orElse(Settings.DEFAULT_URL);
  }

  /**
   * The copy that a running relay keeps beside its database. Opening the database would double the
   * time of {@code baton call}.
   */
  public static Optional<String> readCopy(DataFolder folder) {
    try {
      String line = Files.readString(copyIn(folder));
      return line.endsWith("\n") ? Optional.of(line.strip()) : Optional.empty();
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  /** The relays of a shared database have one id, since the public URL leads to any of them. */
  static String runIdFor(Database database) {
    return database.transaction(
        () -> {
          var settings = new SettingStore(database);
          String id =
              settings.find("run_id").filter(any -> database.isShared()).orElse(Secrets.newId(""));
          settings.put("run_id", id);
          return id;
        });
  }

  /** Only the doctor reads {@code listen_url}. Closing the result deletes the copy. */
  static AutoCloseable store(DataFolder folder, Database database, ListeningSocket listening) {
    String publicUrl = listening.address().publicUrl().origin();
    var settings = new SettingStore(database);
    database.atomically(
        () -> {
          settings.put("public_url", publicUrl);
          settings.put("listen_url", listening.url());
        });
    Path copy = copyIn(folder);
    try {
      Files.deleteIfExists(copy);
      FilePermissions.restrict(Files.writeString(copy, publicUrl + "\n"));
    } catch (IOException unwritable) {
      // Commands then read the database.
    }
    return () -> Files.deleteIfExists(copy);
  }

  private static Path copyIn(DataFolder folder) {
    return Path.of(folder.database() + ".url");
  }
}
