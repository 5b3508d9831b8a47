package dev.baton.notify;

import dev.baton.store.Database;
import dev.baton.store.DatabaseReader;
import dev.baton.store.ListSql;
import dev.baton.url.WebUrl;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/**
 * The stored webhooks. They are read at each delivery, so a command's change takes effect at once
 * in a running relay.
 */
public final class WebhookStore {
  /**
   * The workspace id that stands for the relay's own webhook. Only the running relay knows its URL.
   */
  public static final long RELAY = 0;

  public static final ListSql LIST =
      new ListSql(
          "webhook WHERE TRUE",
          "concat_ws(' ', (SELECT name FROM workspace WHERE id = workspace_id), format, host)",
          "workspace_id = :workspaceId",
          "workspace_id AS id, workspace_id",
          "failed DESC, workspace_id");

  private static final String STATUSES =
      """
      SELECT workspace_id, name AS workspace, format, host, failed, answer, tried_at
      FROM webhook LEFT JOIN workspace ON workspace.id = workspace_id
      """;

  private final Database database;
  private final Clock clock;

  public WebhookStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * Stores a webhook. If it differs from the old one, its status is reset and the waiting handoffs
   * that the old one failed to deliver are sent again.
   */
  public void set(long workspaceId, Webhook webhook) {
    database.atomically(
        () -> {
          boolean isStored =
              database.query(
                  "SELECT count(*) > 0 FROM webhook WHERE workspace_id = :id AND fingerprint = :fingerprint",
                  query ->
                      query
                          .bind("id", workspaceId)
                          .bind("fingerprint", webhook.fingerprint())
                          .mapTo(boolean.class)
                          .one());
          if (!isStored) {
            remove(workspaceId);
            new OutboxStore(database).deleteUndelivered(workspaceId);
            database.update(
"""
INSERT INTO webhook (workspace_id, url, format, host, fingerprint)
VALUES (:id, :url, :format, :host, :fingerprint)
""",
                update ->
                    update
                        .bind("id", workspaceId)
                        .bind("url", workspaceId == RELAY ? null : webhook.url.href())
                        .bind("format", webhook.format)
                        .bind("host", webhook.host())
                        .bind("fingerprint", webhook.fingerprint()));
          }
        });
  }

  /** Returns whether there was one. */
  public boolean remove(long workspaceId) {
    return database.update(
            "DELETE FROM webhook WHERE workspace_id = :id",
            update -> update.bind("id", workspaceId))
        > 0;
  }

  /** A workspace's own webhook. */
  public Optional<Webhook> find(long workspaceId) {
    return database.query(
        "SELECT url, format FROM webhook WHERE workspace_id = :id AND url IS NOT NULL",
        query ->
            query
                .bind("id", workspaceId)
                .map(
                    (row, context) ->
                        new Webhook(
                            WebUrl.parse(row.getString(1)), Format.valueOf(row.getString(2))))
                .findFirst());
  }

  /** The relay's own webhook comes first. */
  public List<WebhookStatus> list() {
    return database.query(
        STATUSES + "ORDER BY workspace_id", query -> query.mapTo(WebhookStatus.class).list());
  }

  /** Like {@link #list}, for a file that may have an older schema. */
  public static List<WebhookStatus> listIn(DatabaseReader file) {
    return file.hasTable("webhook")
        ? file.query(
            STATUSES + "ORDER BY workspace_id", query -> query.mapTo(WebhookStatus.class).list())
        : List.of();
  }

  public List<WebhookStatus> listFailed(int limit) {
    return database.query(
        STATUSES + "WHERE failed ORDER BY workspace_id LIMIT :limit",
        query -> query.bind("limit", limit).mapTo(WebhookStatus.class).list());
  }

  public Optional<WebhookStatus> status(long workspaceId) {
    return database.query(
        STATUSES + "WHERE workspace_id = :id",
        query -> query.bind("id", workspaceId).mapTo(WebhookStatus.class).findFirst());
  }

  /**
   * The status of the webhook that is notified of a workspace's handoffs: its own, or else the
   * relay's.
   */
  public Optional<WebhookStatus> statusFor(long workspaceId) {
    return status(workspaceId).or(() -> status(RELAY));
  }

  /** Records the delivery on each stored webhook with this URL and format. */
  public void record(Webhook webhook, Delivery delivery) {
    database.update(
        "UPDATE webhook SET tried_at = :now, failed = :failed, answer = :answer WHERE fingerprint = :fingerprint",
        update ->
            update
                .bind("now", clock.millis())
                .bind("failed", delivery.failed())
                .bind("answer", delivery.answer())
                .bind("fingerprint", webhook.fingerprint()));
  }

  /**
   * Asks the running relay to test its own webhook. The relay clears the flag when the test has
   * finished.
   */
  public void setTestWanted(boolean wanted) {
    database.update(
        "UPDATE webhook SET test_wanted = :wanted WHERE workspace_id = :id",
        update -> update.bind("wanted", wanted).bind("id", RELAY));
  }

  public boolean isTestWanted() {
    return database.query(
        "SELECT count(*) > 0 FROM webhook WHERE workspace_id = :id AND test_wanted",
        query -> query.bind("id", RELAY).mapTo(boolean.class).one());
  }
}
