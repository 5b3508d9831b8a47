package dev.baton.store;

import java.util.Optional;

/** The {@code setting} table: values that the relay stores on start for commands to read. */
public record SettingStore(Database database) {
  public Optional<String> find(String name) {
    return database.query(
        "SELECT value FROM setting WHERE name = :name",
        query -> query.bind("name", name).mapTo(String.class).findFirst());
  }

  public void put(String name, String value) {
    database.update(
"""
INSERT INTO setting (name, value) VALUES (:name, :value)
ON CONFLICT (name) DO UPDATE SET value = excluded.value
""",
        update -> update.bind("name", name).bind("value", value));
  }
}
