package dev.baton.audit;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.baton.protocol.Wire;
import dev.baton.store.Database;
import java.io.UncheckedIOException;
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

  /** Returns the entry with its id among the pending ones as its number. */
  AuditEntry addPending(Instant at, AuditEvent event) {
    long id =
        database.query(
            "INSERT INTO pending_audit (at, event) VALUES (:at, :event) RETURNING id",
            query ->
                query
                    .bind("at", at.toEpochMilli())
                    .bind("event", Wire.encode(event))
                    .mapTo(long.class)
                    .one());
    return new AuditEntry(id, at, event, 1);
  }

  List<AuditEntry> listPendingBefore(long time) {
    return database.query(
        "SELECT * FROM pending_audit WHERE at < :time ORDER BY id",
        query -> query.bind("time", time).map((row, context) -> readPending(row)).list());
  }

  private static AuditEntry readPending(ResultSet row) throws SQLException {
    try {
      AuditEvent event = Wire.decode(row.getString("event"), AuditEvent.class);
      return new AuditEntry(row.getLong("id"), Instant.ofEpochMilli(row.getLong("at")), event, 1);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether an {@link #append} that failed was stored all the same. */
  boolean hasBatch(long batchId, List<AuditEntry> entries) {
    long earliest = entries.stream().mapToLong(entry -> entry.at().toEpochMilli()).min().orElse(0);
    return database.transactionOn(
        batchId,
        () ->
            database.query(
                "SELECT EXISTS (SELECT 1 FROM audit WHERE at >= :at AND batch = :id)",
                query ->
                    query.bind("at", earliest).bind("id", batchId).mapTo(boolean.class).one()));
  }

  /** Skips a pending entry that another batch has taken. */
  void append(List<AuditEntry> entries, long batchId) {
    database.atomicallyOn(
        batchId,
        () ->
            insert(
                entries.stream()
                    .filter(entry -> entry.number() == 0 || takePending(entry))
                    .toList(),
                batchId));
  }

  private boolean takePending(AuditEntry entry) {
    return database.update(
            "DELETE FROM pending_audit WHERE id = :id", update -> update.bind("id", entry.number()))
        == 1;
  }

  private void insert(List<AuditEntry> entries, long batchId) {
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
    where.add("before", filter.before(), "number < :before");
    return database.slowQuery(
        "SELECT * FROM audit WHERE " + where.sql + " ORDER BY number DESC LIMIT :limit",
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
