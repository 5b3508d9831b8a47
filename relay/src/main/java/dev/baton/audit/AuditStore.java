package dev.baton.audit;

import dev.baton.store.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored entries of the audit trail. */
final class AuditStore {
  private final Database database;

  AuditStore(Database database) {
    this.database = database;
  }

  boolean hasBatch(long batchId, Instant firstAt) {
    return database.query(
        "SELECT count(*) > 0 FROM audit WHERE at = :at AND batch = :id",
        query ->
            query
                .bind("at", firstAt.toEpochMilli())
                .bind("id", batchId)
                .mapTo(boolean.class)
                .one());
  }

  void append(List<AuditEntry> entries, @Nullable Long batchId) {
    database.batch(
        """
        INSERT INTO audit (at, actor_kind, actor, actor_id, action, agent, workspace_id, subject,
          origin, outcome, duration_ms, detail, times, batch)
        VALUES (:at, :kind, :name, :id, :action, :agent, :workspaceId, :subject,
          :origin, :outcome, :durationMs, :detail, :times, :batchId)
        """,
        batch ->
            entries.forEach(
                entry ->
                    batch
                        .bindMethods(entry.event())
                        .bindMethods(entry.event().actor())
                        .bind("at", entry.at().toEpochMilli())
                        .bind("times", entry.times())
                        .bind("batchId", batchId)
                        .add()));
  }

  List<AuditEntry> find(AuditQuery filter) {
    var where = new Conditions();
    where.add(
        "agent",
        filter.agent(),
        "agent = :agent OR actor_id = :agent OR action LIKE 'agent.%' AND lower(subject) = lower(:agent)");
    where.add(
        "actor",
        filter.actor(),
        "lower(actor) = lower(:actor) OR actor_id = :actor OR actor_kind = upper(:actor)");
    where.add("workspaceId", filter.workspaceId(), "workspace_id = :workspaceId");
    where.add(
        "action",
        filter.action(),
        "action = :action OR substr(action, 1, length(:action) + 1) = :action || '.'");
    where.add(
        "outcome",
        filter.outcome(),
        "outcome = :outcome OR :outcome = '%s' AND outcome != '%s'"
            .formatted(AuditQuery.ANY_ERROR, AuditEvent.OK));
    where.add(
        "since", filter.since() == null ? null : filter.since().toEpochMilli(), "at >= :since");
    where.add(
        "before",
        filter.before(),
        "(at, number) < ((SELECT at FROM audit WHERE number = :before), :before)");
    // Each relay writes its entries in batches, so their numbers are not in the order of time.
    return database.slowQuery(
        "SELECT * FROM audit WHERE " + where.sql + " ORDER BY at DESC, number DESC LIMIT :limit",
        query ->
            query
                .bindMap(where.values)
                .bind("limit", filter.limit())
                .map((row, context) -> read(row))
                .list());
  }

  private static final class Conditions {
    final StringBuilder sql = new StringBuilder("TRUE");
    final Map<String, Object> values = new HashMap<>();

    /** Adds the condition unless its parameter's value is null. */
    void add(String parameter, @Nullable Object value, String condition) {
      if (value != null) {
        sql.append(" AND (").append(condition).append(')');
        values.put(parameter, value);
      }
    }
  }

  private static AuditEntry read(ResultSet row) throws SQLException {
    return new AuditEntry(
        row.getLong("number"),
        Instant.ofEpochMilli(row.getLong("at")),
        new AuditEvent(
            new Actor(
                Actor.Kind.valueOf(row.getString("actor_kind")),
                row.getString("actor"),
                row.getString("actor_id")),
            row.getString("action"),
            row.getString("agent"),
            row.getObject("workspace_id") == null ? null : row.getLong("workspace_id"),
            row.getString("subject"),
            row.getString("origin"),
            row.getString("outcome"),
            row.getObject("duration_ms") == null ? null : row.getLong("duration_ms"),
            row.getString("detail")),
        row.getLong("times"));
  }

  /** Deletes up to {@code limit} entries, and returns how many. */
  int deleteBefore(long time, int limit) {
    return database.update(
        "DELETE FROM audit WHERE number IN (SELECT number FROM audit WHERE at < :time LIMIT :limit)",
        update -> update.bind("time", time).bind("limit", limit));
  }

  /**
   * Deletes up to {@code limit} entries but none of the newest {@code kept}, and returns how many.
   */
  int deleteOldest(int limit, int kept) {
    return database.update(
"""
DELETE FROM audit WHERE number IN (SELECT number FROM audit
  WHERE number <= (SELECT max(number) FROM audit) - :kept ORDER BY number LIMIT :limit)
""",
        update -> update.bind("kept", kept).bind("limit", limit));
  }

  long reusableBytes() {
    return database.reusableBytes();
  }
}
