package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbered changes to roles, identities, browsers and devices. Database triggers insert them.
 */
record AccessChangeStore(Database database) {
  record Row(long number, long workspaceId, @Nullable BrowserId browserId) {}

  List<Row> listAfter(long number) {
    return database.query(
        "SELECT * FROM access_change WHERE number > :number ORDER BY number",
        query -> query.bind("number", number).mapTo(Row.class).list());
  }

  long lastNumber() {
    return database.query(
        "SELECT coalesce(max(number), 0) FROM access_change",
        query -> query.mapTo(long.class).one());
  }

  void deleteUpTo(long number) {
    database.update(
        "DELETE FROM access_change WHERE number <= :number",
        update -> update.bind("number", number));
  }
}
