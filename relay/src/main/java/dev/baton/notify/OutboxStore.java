package dev.baton.notify;

import dev.baton.protocol.HandoffId;
import dev.baton.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores what is still to be sent for each handoff, so that delivery resumes after a restart. */
record OutboxStore(Database database) {
  /**
   * One handoff's progress. Public because Jdbi binds the components of public records only.
   *
   * @param reminder true once the first notice needs no more attempts, so the next message is the
   *     reminder
   * @param dueAt null when nothing is left to send
   * @param delivered whether either message has arrived
   * @param failure of the latest attempt
   */
  public record Entry(
      HandoffId id,
      boolean reminder,
      @Nullable Long dueAt,
      long remindAt,
      int retries,
      boolean delivered,
      @Nullable String failure) {}

  void add(HandoffId id, long dueAt, long remindAt) {
    database.update(
"""
INSERT INTO notification (handoff_id, due_at, remind_at) VALUES (:id, :dueAt, :remindAt)
ON CONFLICT DO NOTHING
""",
        update -> update.bind("id", id).bind("dueAt", dueAt).bind("remindAt", remindAt));
  }

  Optional<Entry> find(HandoffId id) {
    return database.query(
        "SELECT *, handoff_id AS id FROM notification WHERE handoff_id = :id",
        query -> query.bind("id", id).mapTo(Entry.class).findFirst());
  }

  void update(Entry entry) {
    database.update(
"""
UPDATE notification
SET reminder = :reminder, due_at = :dueAt, retries = :retries, delivered = :delivered, failure = :failure
WHERE handoff_id = :id
""",
        update -> update.bindMethods(entry));
  }

  /** Moves a reminder that has not been tried to {@code time}, if it is due later. */
  void remindBy(HandoffId id, long time) {
    updateIfAny(
        "due_at = :time",
        "handoff_id = :id AND reminder AND retries = 0 AND due_at > :time",
        Map.of("id", id, "time", time));
  }

  /**
   * The handoffs with a message due. Nothing is due while the person has the page, or after the
   * handoff has expired.
   */
  List<HandoffId> findDue(long now) {
    return database.query(
"""
SELECT handoff_id FROM notification
WHERE due_at <= :now AND EXISTS (
  SELECT 1 FROM handoff WHERE id = handoff_id AND state = 'WAITING' AND expires_at > :now)
ORDER BY due_at
""",
        query -> query.bind("now", now).mapTo(HandoffId.class).list());
  }

  /** The waiting handoffs that have a webhook and no entry. */
  List<HandoffId> findUnannounced(long createdBefore, long now) {
    return database.query(
"""
SELECT id FROM handoff
WHERE ended_at IS NULL AND expires_at > :now AND state = 'WAITING' AND created_at < :before
  AND EXISTS (SELECT 1 FROM webhook WHERE webhook.workspace_id IN (:relay, handoff.workspace_id))
  AND NOT EXISTS (SELECT 1 FROM notification WHERE handoff_id = id)
""",
        query ->
            query
                .bind("now", now)
                .bind("before", createdBefore)
                .bind("relay", WebhookStore.RELAY)
                .mapTo(HandoffId.class)
                .list());
  }

  /**
   * Clears the due time of ended handoffs, so that the index of due messages holds only unfinished
   * ones.
   */
  void unscheduleEnded() {
    updateIfAny(
        "due_at = NULL",
        "due_at IS NOT NULL AND EXISTS (SELECT 1 FROM handoff WHERE id = handoff_id AND ended_at IS NOT NULL)",
        Map.of());
  }

  /** Reads first, so that a poll with nothing to change does not wait for the write lock. */
  private void updateIfAny(String change, String condition, Map<String, ?> values) {
    if (database.query(
        "SELECT count(*) > 0 FROM notification WHERE " + condition,
        query -> query.bindMap(values).mapTo(boolean.class).one())) {
      database.update(
          "UPDATE notification SET " + change + " WHERE " + condition,
          update -> update.bindMap(values));
    }
  }

  /**
   * Deletes the entries of unfinished handoffs whose deliveries to a workspace's webhook all
   * failed, so that they are announced again.
   */
  void deleteUndelivered(long workspaceId) {
    database.update(
"""
DELETE FROM notification WHERE NOT delivered AND failure IS NOT NULL AND handoff_id IN (
  SELECT id FROM handoff WHERE ended_at IS NULL AND (workspace_id = :id
    OR (:isRelay AND workspace_id NOT IN (SELECT workspace_id FROM webhook))))
""",
        update ->
            update.bind("id", workspaceId).bind("isRelay", workspaceId == WebhookStore.RELAY));
  }
}
