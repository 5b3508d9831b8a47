package dev.baton.managed;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import dev.baton.store.Signal;
import dev.baton.token.Secrets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries an admin command's request about a managed browser to the relay that has its profile. */
public record BrowserRequestStore(Database database) {
  private static final String FOR_FOLDER =
      "EXISTS (SELECT 1 FROM browser WHERE browser.id = browser_id AND coalesce(folder, :folder) = :folder)";

  /** What the relay is asked to do. */
  public enum Action {
    START,
    STOP,
    /** Stop it, and delete its profile. */
    DELETE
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
    database.signal(Signal.BROWSER_REQUESTED, "");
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

  void deleteAll(String folder) {
    database.update(
        "DELETE FROM browser_request WHERE " + FOR_FOLDER, update -> update.bind("folder", folder));
  }

  /** Returns each request once. Writes nothing if there is none. */
  List<Request> takeNew(String folder) {
    return database
        .query(
            "SELECT * FROM browser_request WHERE state = 'NEW' AND "
                + FOR_FOLDER
                + " ORDER BY rowid",
            query -> query.bind("folder", folder).mapTo(Request.class).list())
        .stream()
        .filter(this::take)
        .toList();
  }

  private boolean take(Request request) {
    return database.update(
            "UPDATE browser_request SET state = 'TAKEN' WHERE id = :id AND state = 'NEW'",
            update -> update.bind("id", request.id))
        == 1;
  }

  void answer(String id, @Nullable String failure) {
    database.update(
        "UPDATE browser_request SET state = 'ANSWERED', failure = :failure WHERE id = :id",
        update -> update.bind("failure", failure).bind("id", id));
  }
}
