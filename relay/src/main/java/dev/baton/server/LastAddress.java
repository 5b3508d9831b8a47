package dev.baton.server;

import dev.baton.store.Database;

/** The address that the relay last served on, for the links that admin commands print. */
public final class LastAddress {
  private LastAddress() {}

  public static String in(Database database) {
    return database
        .find("SELECT value FROM setting WHERE name = 'public_url'", row -> row.getString(1))
        .orElse(Settings.DEFAULT_URL);
  }

  /** The doctor reads the other two. */
  static void store(Database database, ListeningSocket listening, String runId) {
    database.update(
        "INSERT OR REPLACE INTO setting VALUES ('public_url', ?), ('listen_url', ?), ('run_id', ?)",
        listening.address().publicUrl().origin(),
        listening.url(),
        runId);
  }
}
