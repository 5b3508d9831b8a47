package dev.baton.managed;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries an admin command's request to start or stop a managed browser to the running relay. */
public record BrowserRequestStore(Database database) {
  /** What the relay is asked to do. */
  public enum Action {
    START,
    STOP
  }

  record Request(String id, BrowserId browserId, Action action) {}

  /**
   * The relay's answer.
   *
   * @param failure null if it did what was asked
   */
  public record Answer(@Nullable String failure) {}

  /** Returns the request's id. */
  public String add(BrowserId browserId, Action action) {
    String id = Secrets.newId("");
    database.update(
        "INSERT INTO browser_request (id, browser_id, action, state) VALUES (:id, :browserId, :action, 'NEW')",
        update -> update.bind("id", id).bind("browserId", browserId).bind("action", action));
    return id;
  }

  public Optional<Answer> findAnswer(String id) {
    return database.query(
        "SELECT failure FROM browser_request WHERE id = :id AND state = 'ANSWERED'",
        query ->
            query.bind("id", id).map((row, context) -> new Answer(row.getString(1))).findOne());
  }

  public void delete(String id) {
    database.update("DELETE FROM browser_request WHERE id = :id", update -> update.bind("id", id));
  }

  void deleteAll() {
    database.update("DELETE FROM browser_request");
  }

  /** Returns each request once. Writes nothing if there is none. */
  List<Request> takeNew() {
    List<Request> requests =
        database.query(
            "SELECT * FROM browser_request WHERE state = 'NEW' ORDER BY rowid",
            query -> query.mapTo(Request.class).list());
    for (Request request : requests) {
      database.update(
          "UPDATE browser_request SET state = 'TAKEN' WHERE id = :id",
          update -> update.bind("id", request.id));
    }
    return requests;
  }

  void answer(String id, @Nullable String failure) {
    database.update(
        "UPDATE browser_request SET state = 'ANSWERED', failure = :failure WHERE id = :id",
        update -> update.bind("failure", failure).bind("id", id));
  }
}
