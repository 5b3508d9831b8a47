package dev.baton.notify;

import dev.baton.store.Database;
import dev.baton.url.WebUrl;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/**
 * The stored webhooks. They are read at each delivery, so a command's change holds at once in a
 * running relay.
 */
public final class WebhookStore {
  /** In a workspace id's place, the relay's own webhook. Only the running relay knows its URL. */
  public static final long RELAY = 0;

  private final Database database;
  private final Clock clock;

  public WebhookStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** A new webhook starts untried, and is sent the waiting handoffs that the old one failed on. */
  public void set(long workspaceId, Webhook webhook) {
    database.atomically(
        () -> {
          String fingerprint = webhook.fingerprint();
          if (database.number(
                  "SELECT count(*) FROM webhook WHERE workspace_id = ? AND fingerprint = ?",
                  workspaceId,
                  fingerprint)
              == 0) {
            remove(workspaceId);
            new OutboxStore(database).forgetUndelivered(workspaceId);
            database.update(
                "INSERT INTO webhook (workspace_id, url, format, host, fingerprint) VALUES (?, ?, ?, ?, ?)",
                workspaceId,
                workspaceId == RELAY ? null : webhook.url.href(),
                webhook.format,
                webhook.host(),
                fingerprint);
          }
        });
  }

  /** Returns whether there was one. */
  public boolean remove(long workspaceId) {
    return database.update("DELETE FROM webhook WHERE workspace_id = ?", workspaceId) > 0;
  }

  /** A workspace's own. */
  public Optional<Webhook> find(long workspaceId) {
    return database.find(
        "SELECT url, format FROM webhook WHERE workspace_id = ? AND url IS NOT NULL",
        row -> new Webhook(WebUrl.parse(row.getString(1)), Format.valueOf(row.getString(2))),
        workspaceId);
  }

  /** The relay's first. */
  public List<WebhookStatus> list() {
    return database.list(WebhookStatus.ALL + "ORDER BY workspace_id", WebhookStatus::read);
  }

  public List<WebhookStatus> failed(int limit) {
    return database.list(
        WebhookStatus.ALL + "WHERE failed = 1 ORDER BY workspace_id LIMIT ?",
        WebhookStatus::read,
        limit);
  }

  public Optional<WebhookStatus> status(long workspaceId) {
    return database.find(
        WebhookStatus.ALL + "WHERE workspace_id = ?", WebhookStatus::read, workspaceId);
  }

  /** Of the webhook that hears of a workspace's handoffs: its own, or else the relay's. */
  public Optional<WebhookStatus> statusFor(long workspaceId) {
    return status(workspaceId).or(() -> status(RELAY));
  }

  /** Notes the delivery on each stored webhook with this URL and format. */
  public void record(Webhook webhook, Delivery delivery) {
    database.update(
        "UPDATE webhook SET tried_at = ?, failed = ?, answer = ? WHERE fingerprint = ?",
        clock.millis(),
        delivery.failed() ? 1 : 0,
        delivery.answer(),
        webhook.fingerprint());
  }

  /** Asks the running relay to test its own webhook. It clears this once it has the answer. */
  public void setTestWanted(boolean wanted) {
    database.update(
        "UPDATE webhook SET test_wanted = ? WHERE workspace_id = ?", wanted ? 1 : 0, RELAY);
  }

  public boolean isTestWanted() {
    return database.number(
            "SELECT count(*) FROM webhook WHERE workspace_id = ? AND test_wanted = 1", RELAY)
        > 0;
  }
}
