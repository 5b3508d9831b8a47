package dev.baton.cli;

import dev.baton.store.Database;

/** The address that the relay last served on, for the links that admin commands print. */
final class LastAddress {
  private LastAddress() {}

  static String in(Database database) {
    return database
        .find("SELECT value FROM setting WHERE name = 'public_url'", row -> row.getString(1))
        .orElse(Settings.DEFAULT_URL);
  }

  /** The doctor reads the other two. */
  static void store(Database database, Listener listener, String runId) {
    database.update(
        "INSERT OR REPLACE INTO setting VALUES ('public_url', ?), ('listen_url', ?), ('run_id', ?)",
        listener.address().publicUrl().origin(),
        listener.url(),
        runId);
  }
}
