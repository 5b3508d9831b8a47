package dev.baton.notify;

import dev.baton.protocol.HandoffId;
import dev.baton.store.Database;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is still to be sent for each handoff. It is stored, so a restart carries on with it. */
record OutboxStore(Database database) {
  private static final Database.Row<HandoffId> ID = row -> new HandoffId(row.getString(1));

  /**
   * One handoff's progress.
   *
   * @param reminder whether the notice is over, so that the reminder is what is due
   * @param dueAt null when nothing is left to send
   * @param delivered whether either message has arrived
   * @param failure of the latest attempt
   */
  record Entry(
      HandoffId id,
      boolean reminder,
      @Nullable Long dueAt,
      long remindAt,
      int retries,
      boolean delivered,
      @Nullable String failure) {}

  void add(HandoffId id, long dueAt, long remindAt) {
    database.update(
        "INSERT INTO notification (handoff_id, due_at, remind_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        id,
        dueAt,
        remindAt);
  }

  Optional<Entry> find(HandoffId id) {
    return database.find(
        "SELECT * FROM notification WHERE handoff_id = ?",
        row ->
            new Entry(
                id,
                row.getBoolean("reminder"),
                row.getObject("due_at") == null ? null : row.getLong("due_at"),
                row.getLong("remind_at"),
                row.getInt("retries"),
                row.getBoolean("delivered"),
                row.getString("failure")),
        id);
  }

  void update(Entry entry) {
    database.update(
        """
        UPDATE notification SET reminder = ?, due_at = ?, retries = ?, delivered = ?, failure = ?
        WHERE handoff_id = ?
        """,
        entry.reminder ? 1 : 0,
        entry.dueAt,
        entry.retries,
        entry.delivered ? 1 : 0,
        entry.failure,
        entry.id);
  }

  /** Moves a reminder that has not been tried to {@code time}, if it is due later. */
  void remindBy(HandoffId id, long time) {
    String later = " WHERE handoff_id = ? AND reminder = 1 AND retries = 0 AND due_at > ?";
    if (database.number("SELECT count(*) FROM notification" + later, id, time) > 0) {
      database.update("UPDATE notification SET due_at = ?" + later, time, id, time);
    }
  }

  /** A message is held back while the person has the page, and once the time has run out. */
  List<HandoffId> due(long now) {
    return database.list(
        """
        SELECT handoff_id FROM notification
        WHERE due_at <= ? AND EXISTS (
          SELECT 1 FROM handoff WHERE id = handoff_id AND state = 'WAITING' AND expires_at > ?)
        ORDER BY due_at
        """,
        ID,
        now,
        now);
  }

  /** The waiting handoffs that have a webhook and no entry. */
  List<HandoffId> missing(long createdBefore, long now) {
    return database.list(
        """
        SELECT id FROM handoff
        WHERE ended_at IS NULL AND expires_at > ? AND state = 'WAITING' AND created_at < ?
          AND EXISTS (SELECT 1 FROM webhook WHERE webhook.workspace_id IN (?, handoff.workspace_id))
          AND NOT EXISTS (SELECT 1 FROM notification WHERE handoff_id = id)
        """,
        ID,
        now,
        createdBefore,
        WebhookStore.RELAY);
  }

  /** Keeps the index of what is due as small as the number of unfinished handoffs. */
  void dropEnded() {
    String ended =
        " WHERE due_at IS NOT NULL AND EXISTS (SELECT 1 FROM handoff WHERE id = handoff_id AND ended_at IS NOT NULL)";
    if (database.number("SELECT count(*) FROM notification" + ended) > 0) {
      database.update("UPDATE notification SET due_at = NULL" + ended);
    }
  }

  /** Lets the unfinished handoffs that only ever failed on a workspace's webhook start again. */
  void forgetUndelivered(long workspaceId) {
    database.update(
        """
        DELETE FROM notification WHERE delivered = 0 AND failure IS NOT NULL AND handoff_id IN (
          SELECT id FROM handoff WHERE ended_at IS NULL AND (workspace_id = ?
            OR (? = ? AND workspace_id NOT IN (SELECT workspace_id FROM webhook))))
        """,
        workspaceId,
        workspaceId,
        WebhookStore.RELAY);
  }
}
