package dev.baton.server;

import dev.baton.store.Database;
import dev.baton.store.SettingStore;

/** The address that the relay last served on, for the links that admin commands print. */
public final class LastAddress {
  private LastAddress() {}

  public static String read(Database database) {
    return new SettingStore(database).find("public_url").orElse(Settings.DEFAULT_URL);
  }

  /** Only the doctor reads {@code listen_url} and {@code run_id}. */
  static void store(Database database, ListeningSocket listening, String runId) {
    var settings = new SettingStore(database);
    database.atomically(
        () -> {
          settings.put("public_url", listening.address().publicUrl().origin());
          settings.put("listen_url", listening.url());
          settings.put("run_id", runId);
        });
  }
}
