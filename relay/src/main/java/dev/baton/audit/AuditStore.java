package dev.baton.audit;

import dev.baton.store.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored entries. */
final class AuditStore {
  private final Database database;

  AuditStore(Database database) {
    this.database = database;
  }

  void append(List<AuditEntry> entries) {
    database.updateEach(
        """
        INSERT INTO audit (at, actor_kind, actor, actor_id, action, agent, workspace_id, subject,
          origin, outcome, duration_ms, detail, times)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        entries.stream().map(AuditStore::columns).toList());
  }

  private static List<?> columns(AuditEntry entry) {
    AuditEvent event = entry.event();
    return Arrays.asList(
        entry.at().toEpochMilli(),
        event.actor().kind(),
        event.actor().name(),
        event.actor().id(),
        event.action(),
        event.agent(),
        event.workspaceId(),
        event.subject(),
        event.origin(),
        event.outcome(),
        event.durationMs(),
        event.detail(),
        entry.times());
  }

  List<AuditEntry> find(AuditQuery query) {
    var where = new Conditions();
    where.add(
        "agent = $ OR actor_id = $ OR action LIKE 'agent.%' AND subject = $ COLLATE NOCASE",
        query.agent());
    where.add("actor = $ COLLATE NOCASE OR actor_id = $ OR actor_kind = upper($)", query.actor());
    where.add("workspace_id = $", query.workspaceId());
    where.add("action = $ OR instr(action, $ || '.') = 1", query.action());
    where.add(
        "outcome = $ OR $ = '%s' AND outcome <> '%s'"
            .formatted(AuditQuery.ANY_ERROR, AuditEvent.OK),
        query.outcome());
    where.add("at >= $", query.since() == null ? null : query.since().toEpochMilli());
    where.add("number < $", query.before());
    return database.search(
        "SELECT * FROM audit WHERE %s ORDER BY number DESC LIMIT %d"
            .formatted(where.sql, query.limit()),
        AuditStore::read,
        where.values.toArray());
  }

  private static final class Conditions {
    final StringBuilder sql = new StringBuilder("TRUE");
    final List<Object> values = new ArrayList<>();

    /** Each {@code $} stands for the value. Without a value there is no condition. */
    void add(String condition, @Nullable Object value) {
      if (value != null) {
        sql.append(" AND (").append(condition.replace('$', '?')).append(')');
        condition.chars().filter(each -> each == '$').forEach(each -> values.add(value));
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

  /** Returns how many went, which is {@code most} at most. */
  int forgetBefore(long time, int most) {
    return database.update(
        "DELETE FROM audit WHERE number IN (SELECT number FROM audit WHERE at < ? LIMIT ?)",
        time,
        most);
  }

  /** Returns how many went: {@code most} at most, and none of the newest {@code kept}. */
  int forgetOldest(int most, int kept) {
    return database.update(
        """
        DELETE FROM audit WHERE number IN (SELECT number FROM audit
          WHERE number <= (SELECT max(number) FROM audit) - ? ORDER BY number LIMIT ?)
        """,
        kept,
        most);
  }

  /** What deleted rows have left. SQLite fills it before the file grows. */
  long reusableBytes() {
    return database.number(
        "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size");
  }
}
