package dev.baton.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Sql;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.TestDatabase;
import dev.baton.fixture.Wait;
import dev.baton.protocol.AgentId;
import dev.baton.store.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
  private static final Actor ADA = Actor.agent(new AgentId("a_1"), "ada");
  private static final AuditEvent CLICK =
      new AuditEvent(
          ADA, "browser_click", "ada", 1L, "p_1", "https://example.com", AuditEvent.OK, 7L, null);

  private final ManualClock clock = new ManualClock();
  private Database database;
  private Audit audit;

  @BeforeEach
  void open(@TempDir Path data) {
    database = TestDatabase.open(data);
    audit = new Audit(database, clock);
  }

  @AfterEach
  void close() {
    audit.close();
    database.close();
  }

  private List<String> actions(AuditQuery query) {
    return audit.find(query).stream().map(entry -> entry.event().action()).toList();
  }

  private long rows() {
    return Sql.number(database, "SELECT count(*) FROM audit");
  }

  @Test
  void anEventIsReadBackWithAllItsFields() {
    audit.record(CLICK);

    assertThat(audit.find(AuditQuery.latest(9)))
        .containsExactly(new AuditEntry(1, clock.instant(), CLICK, 1));
  }

  @Test
  void eachFilterSelectsMatchingEntriesAndResultsArePaged() {
    audit.record(
        AuditEvent.of(Actor.COMMAND_LINE, "agent.add").withWorkspace(1).withSubject("Ada"));
    audit.record(CLICK.withOutcome("stale_ref"));
    clock.advance(Duration.ofHours(1));
    Instant later = clock.instant();
    audit.record(AuditEvent.of(Actor.RELAY, "handoff.expired").withWorkspace(2));

    assertThat(actions(new AuditQuery("ADA", null, null, null, null, null, null, 9)))
        .containsExactly("browser_click", "agent.add");
    assertThat(actions(new AuditQuery("relay", null, null, null, null, null, null, 9))).isEmpty();
    for (String actor : List.of("CLI", "operator")) {
      assertThat(actions(new AuditQuery(null, actor, null, null, null, null, null, 9)))
          .containsExactly("agent.add");
    }
    assertThat(actions(new AuditQuery(null, null, 2L, null, null, null, null, 9)))
        .containsExactly("handoff.expired");
    assertThat(actions(new AuditQuery(null, null, null, "agent", null, null, null, 9)))
        .containsExactly("agent.add");
    assertThat(actions(new AuditQuery(null, null, null, null, "error", null, null, 9)))
        .containsExactly("browser_click");
    assertThat(actions(new AuditQuery(null, null, 1L, null, "ok", null, null, 9)))
        .containsExactly("agent.add");
    assertThat(actions(new AuditQuery(null, null, null, null, null, later, null, 9)))
        .containsExactly("handoff.expired");
    assertThat(actions(AuditQuery.latest(2))).containsExactly("handoff.expired", "browser_click");
    assertThat(actions(AuditQuery.latest(2).before(2))).containsExactly("agent.add");
  }

  @Test
  void unauthenticatedEventsAreAllCountedInABoundedNumberOfRows() {
    for (int i = 0; i < 3_000; i++) {
      audit.recordRepeatable(
          AuditEvent.of(Actor.unauthenticated("host" + i % 1_000), "auth.token"));
    }
    assertThat(audit.find(AuditQuery.latest(99))).hasSize(RepeatCounter.MAX_UNAUTHENTICATED);

    clock.advance(RepeatCounter.WINDOW);

    List<AuditEntry> entries = audit.find(AuditQuery.latest(99));
    assertThat(entries).hasSize(2 * RepeatCounter.MAX_UNAUTHENTICATED + 1);
    assertThat(entries.stream().mapToLong(AuditEntry::times).sum()).isEqualTo(3_000);
  }

  @Test
  void whileWritesFailEntriesStayQueuedAndOverflowIsCounted() {
    Sql.update(database, "ALTER TABLE audit RENAME TO away");
    IntStream.range(0, Audit.QUEUE_CAPACITY + 5).forEach(i -> audit.record(CLICK));
    assertThatThrownBy(() -> audit.find(AuditQuery.latest(1))).hasMessageContaining("audit");

    assertThat(audit.unwrittenCount()).isEqualTo(Audit.QUEUE_CAPACITY);
    Sql.update(database, "ALTER TABLE away RENAME TO audit");

    assertThat(audit.find(AuditQuery.latest(1)))
        .extracting(entry -> entry.event().action(), AuditEntry::times)
        .containsExactly(tuple("audit.lost", 5L));
    assertThat(rows()).isEqualTo(Audit.QUEUE_CAPACITY + 1);
    assertThat(audit.unwrittenCount()).isZero();
  }

  @Test
  void closingWritesQueuedEntriesAndRepeatCounts() {
    audit.recordRepeatable(CLICK);
    audit.recordRepeatable(CLICK);
    assertThat(rows()).isZero();

    audit.close();

    assertThat(rows()).isEqualTo(2);
  }

  @Test
  void expiredEntriesAreDeletedAcrossSeveralBatches() {
    IntStream.range(0, 2 * Audit.BATCH_SIZE + 1).forEach(i -> audit.record(CLICK));
    clock.advance(Duration.ofDays(2));
    audit.record(AuditEvent.of(ADA, "ask"));
    assertThat(actions(AuditQuery.latest(2))).hasSize(2);

    audit.start(Duration.ofDays(1), () -> LowDiskTrimmer.MIN_FREE_BYTES, () -> true);

    Wait.until(() -> rows() == 1);
    assertThat(actions(AuditQuery.latest(2))).containsExactly("ask");
  }

  @Test
  void refusalsBeyondAnAgentsQuotaAreOnlyCounted() {
    AuditEvent refused = CLICK.withOutcome("forbidden");
    IntStream.range(0, 1_000)
        .forEach(i -> audit.recordRefusal(refused.withWorkspace(i).withOrigin("https://" + i)));
    AuditEvent bobs =
        AuditEvent.of(Actor.agent(new AgentId("a_2"), "bob"), "ask").withSubject("p_2");
    audit.recordRefusal(bobs);
    clock.advance(RepeatCounter.WINDOW);
    audit.recordRefusal(refused);

    List<AuditEntry> entries = audit.find(AuditQuery.latest(999));

    assertThat(entries)
        .hasSize(RefusalQuota.MAX_PER_MINUTE + 4)
        .extracting(AuditEntry::event)
        .contains(bobs, refused);
    assertThat(entries.stream().mapToLong(AuditEntry::times).sum()).isEqualTo(1_002);
  }

  @Test
  @SqliteOnly
  void onANearlyFullDiskNewEntriesTakeThePlaceOfTheOldest() {
    int before = 2 * LowDiskTrimmer.MIN_ENTRIES;
    Sql.update(
        database,
        """
        WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
        INSERT INTO audit (at, actor_kind, actor, action, origin, outcome, times)
        SELECT ?, 'AGENT', 'ada', 'ask', hex(zeroblob(200)), 'ok', 1 FROM n
        """,
        before,
        clock.millis());
    long pages = Sql.number(database, "PRAGMA page_count");
    audit.start(Duration.ofDays(1), () -> LowDiskTrimmer.MIN_FREE_BYTES - 1, () -> true);

    IntStream.range(0, Audit.BATCH_SIZE).forEach(i -> audit.record(CLICK));

    long dropped =
        audit.find(new AuditQuery(null, null, null, "audit.dropped", null, null, null, 99)).stream()
            .mapToLong(AuditEntry::times)
            .sum();
    assertThat(dropped).isPositive().isLessThan(before - LowDiskTrimmer.MIN_ENTRIES);
    assertThat(Sql.number(database, "SELECT min(number) FROM audit")).isEqualTo(dropped + 1);
    assertThat(Sql.number(database, "PRAGMA page_count")).isEqualTo(pages);
  }

  @Test
  void aShortTrailIsNotTrimmedOnAFullDisk() {
    audit.start(Duration.ofDays(1), () -> 0, () -> true);
    audit.record(CLICK);
    assertThat(actions(AuditQuery.latest(9))).hasSize(1);

    audit.record(CLICK);

    assertThat(actions(AuditQuery.latest(9))).containsExactly("browser_click", "browser_click");
  }

  @Test
  void anEntryThatAKilledRelayStoredWithItsChangeJoinsTheTrailOnce() {
    var killed = new Audit(database, clock);
    var event = AuditEvent.of(Actor.RELAY, "handoff.done").withSubject("h_1");
    database.atomically(() -> killed.recordInTransaction(event));
    clock.advance(Duration.ofSeconds(3));

    audit.start(Duration.ofDays(1), () -> Long.MAX_VALUE, () -> true);
    Wait.until(() -> !audit.find(AuditQuery.latest(10)).isEmpty());
    // As a relay does that was only paused.
    killed.close();

    assertThat(audit.find(AuditQuery.latest(10)))
        .extracting(AuditEntry::event)
        .containsExactly(event);
  }
}
