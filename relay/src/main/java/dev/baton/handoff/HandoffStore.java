package dev.baton.handoff;

import dev.baton.access.Identity;
import dev.baton.browsing.Page;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.SharedMap;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;
import dev.baton.protocol.SharedRules;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import dev.baton.store.Signal;
import dev.baton.token.Secrets;
import dev.baton.url.RelayAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored handoffs. A state changes only through {@link #move}, so the first ending is final.
 */
public final class HandoffStore {
  private static final String SEARCHED_TEXT =
      """
      concat_ws(' ', id, state, (SELECT name FROM agent WHERE id = agent_id),
        (SELECT name || ' ' || origins FROM identity WHERE id = identity_id),
        (SELECT name FROM browser WHERE id = browser_id))""";
  public static final ListSql LIST =
      new ListSql("handoff WHERE TRUE", SEARCHED_TEXT, "ended_at DESC NULLS FIRST, rowid DESC");
  public static final ListSql UNFINISHED_LIST =
      new ListSql("handoff WHERE ended_at IS NULL", SEARCHED_TEXT, "created_at DESC");

  private static final int MAX_PER_MINUTE = 30;

  private final Database database;
  private final RelayAddress address;
  private final Clock clock;
  private final HandoffListeners listeners = new HandoffListeners();
  private final SharedMap<String> shownReasons;

  public HandoffStore(Database database, Cluster cluster, RelayAddress address, Clock clock) {
    shownReasons =
        cluster.maps().create("handoff.reasons", String.class, 1_000, HandoffRequest.MAX_TTL);
    cluster
        .signals()
        .listen(Signal.HANDOFF_ENDED, id -> listeners.notifyWaiters(new HandoffId(id)));
    cluster.signals().onReconnect(listeners::notifyAllWaiters);
    this.database = database;
    this.address = address;
    this.clock = clock;
  }

  /**
   * Shows the person {@code text} for the stored reason. It may hold values, so it stays in memory.
   */
  public void showReason(HandoffId id, String text) {
    shownReasons.put(id, text);
  }

  public String shownReasonOf(Handoff handoff) {
    return shownReasons.find(handoff.id()).orElse(Objects.requireNonNullElse(handoff.reason(), ""));
  }

  HandoffListeners listeners() {
    return listeners;
  }

  /**
   * Calls the listener with every state that a handoff reaches, including its first, in the
   * transaction that stores it. Only the relay that makes the change does so.
   */
  public void listen(Consumer<Handoff> listener) {
    listeners.listenToAll(listener);
  }

  private void announce(Handoff handoff) {
    listeners.notifyInTransaction(handoff);
    if (handoff.state().ended()) {
      database.signal(Signal.HANDOFF_ENDED, handoff.id().value());
    }
    database.afterCommit(() -> listeners.notifyAfterCommit(handoff));
  }

  public long countUnfinished() {
    return database.query(
        "SELECT count(*) FROM handoff WHERE ended_at IS NULL",
        query -> query.mapTo(long.class).one());
  }

  void requireUnderRateLimit(BrowserId browserId) {
    long recent =
        database.query(
            "SELECT count(*) FROM handoff WHERE browser_id = :id AND created_at > :since",
            query ->
                query
                    .bind("id", browserId)
                    .bind("since", clock.millis() - 60_000)
                    .mapTo(long.class)
                    .one());
    if (recent >= MAX_PER_MINUTE) {
      throw new FailureException(
          ErrorCode.RATE_LIMITED,
          "This browser has had "
              + MAX_PER_MINUTE
              + " new handoffs in the last minute. Wait a minute.");
    }
  }

  /** Adds a handoff that an agent asks for, unless its browser is over the rate limit. */
  Handoff add(
      AgentId agentId,
      HandoffRequest request,
      HandoffState state,
      @Nullable PageId pageId,
      Duration ttl) {
    return database.transactionOn(
        request.identity().requireBrowser(),
        () -> {
          // Another relay may have had the same request a moment ago.
          Optional<Handoff> repeated =
              RepeatedRequests.findRepeated(request, unfinished(agentId, request.identity().id()));
          if (repeated.isPresent() && state == HandoffState.WAITING) {
            return repeated.get();
          }
          requireUnderRateLimit(request.identity().requireBrowser());
          return insert(
              new HandoffId(Secrets.newId(SharedRules.HANDOFF_ID_PREFIX)),
              agentId,
              request,
              state,
              pageId,
              ttl);
        });
  }

  /** Adds the handoff that a browser made when the person took a page over. */
  void addTakeOver(HandoffId id, Page page, Identity identity, Duration ttl) {
    var request = new HandoffRequest(identity, null, null, page.id(), null);
    insert(id, page.agentId(), request, HandoffState.OPENED, page.id(), ttl);
    database.update(
        "UPDATE handoff SET opened_at = created_at, delivered = TRUE WHERE id = :id",
        update -> update.bind("id", id));
  }

  private Handoff insert(
      HandoffId id,
      AgentId agentId,
      HandoffRequest request,
      HandoffState state,
      @Nullable PageId pageId,
      Duration ttl) {
    long now = clock.millis();
    return database.transactionOn(
        request.identity().requireBrowser(),
        () -> {
          database.update(
"""
INSERT INTO handoff (id, link_secret, workspace_id, browser_id, agent_id, identity_id,
  state, url, reason, page_id, prepared, ttl_ms, created_at, expires_at)
VALUES (:id, :secret, :identity.workspaceId, :identity.browserId, :agentId, :identity.id,
  :state, :url, :reason, :pageId, :prepared, :ttl, :now, :expiresAt)
""",
              update ->
                  update
                      .bindMethods("identity", request.identity())
                      .bind("id", id)
                      .bind("secret", Secrets.newSecret(""))
                      .bind("agentId", agentId)
                      .bind("state", state)
                      .bind("url", request.url())
                      .bind("reason", request.reason())
                      .bind("pageId", pageId)
                      .bind("prepared", state == HandoffState.PREPARED)
                      .bind("ttl", ttl.toMillis())
                      .bind("now", now)
                      .bind("expiresAt", now + ttl.toMillis()));
          Handoff added = get(id);
          announce(added);
          return added;
        });
  }

  /**
   * Applies the state transition, or returns false if the stored state does not allow it. The
   * update itself checks the state, so only one of two competing endings succeeds. Ending a handoff
   * erases its URL.
   */
  boolean move(HandoffId id, HandoffMove move) {
    if (move == HandoffMove.AMEND) {
      return get(id).state().after(move).isPresent();
    }
    List<HandoffState> allowed =
        Stream.of(HandoffState.values()).filter(state -> state.after(move).isPresent()).toList();
    // Every move but AMEND leads to one state, wherever it starts.
    HandoffState next = allowed.get(0).after(move).orElseThrow();
    String sql =
        "UPDATE handoff SET state = :next"
            + otherChanges(move, next)
            + " WHERE id = :id AND state IN (<allowed>)";
    return database.transactionOn(
        id,
        () -> {
          int moved =
              database.update(
                  sql,
                  update ->
                      update
                          .bind("next", next)
                          .bind("now", clock.millis())
                          .bind("id", id)
                          .bindList("allowed", allowed));
          if (moved == 1) {
            announce(get(id));
          }
          return moved == 1;
        });
  }

  private static String otherChanges(HandoffMove move, HandoffState next) {
    if (next.ended()) {
      return ", ended_at = :now, url = NULL";
    }
    return switch (move) {
      case OPEN -> ", opened_at = :now";
      case LOSE -> ", page_lost = TRUE";
      default -> "";
    };
  }

  /** Stores what a browser reported along with a move. */
  void setReported(
      HandoffId id,
      @Nullable PageId pageId,
      boolean pageLost,
      long expiresAt,
      @Nullable String note) {
    database.update(
"""
UPDATE handoff SET page_id = :pageId, page_lost = :pageLost, expires_at = :expiresAt, note = :note
WHERE id = :id
""",
        update ->
            update
                .bind("pageId", pageId)
                .bind("pageLost", pageLost)
                .bind("expiresAt", expiresAt)
                .bind("note", note)
                .bind("id", id));
  }

  /** Stores what a repeated call changed. A page that the browser reported meanwhile is kept. */
  void amend(Handoff before, HandoffOffer after) {
    database.atomicallyOn(
        before.browserId(),
        () -> {
          database.update(
              "UPDATE handoff SET url = :url, reason = :reason, prepared = :prepared WHERE id = :id AND ended_at IS NULL",
              update -> update.bindMethods(after).bind("id", before.id()));
          if (before.ttlMs() != after.ttlMs()) {
            database.update(
                "UPDATE handoff SET ttl_ms = :ttlMs, expires_at = :expiresAt WHERE id = :id AND ended_at IS NULL",
                update -> update.bindMethods(after).bind("id", before.id()));
          }
          if (!Objects.equals(before.pageId(), after.pageId())) {
            database.update(
"""
UPDATE handoff SET page_id = :next, page_lost = FALSE
WHERE id = :id AND ended_at IS NULL AND page_id IS NOT DISTINCT FROM :pageId
""",
                update -> update.bindMethods(before).bind("next", after.pageId()));
          }
        });
  }

  /**
   * Extends the identity's other handoffs by the time for which {@code opened} paused their expiry.
   */
  void resumeOthers(Handoff opened) {
    database.update(
"""
UPDATE handoff SET expires_at = expires_at + :now - (
  SELECT CASE WHEN handoff.created_at > opened.opened_at THEN handoff.created_at ELSE opened.opened_at END
  FROM handoff AS opened WHERE opened.id = :id)
WHERE identity_id = :identityId AND id != :id AND ended_at IS NULL
""",
        update -> update.bindMethods(opened).bind("now", clock.millis()));
  }

  void markDelivered(BrowserId browserId) {
    database.update(
        "UPDATE handoff SET delivered = TRUE WHERE browser_id = :id AND ended_at IS NULL AND NOT delivered",
        update -> update.bind("id", browserId));
  }

  public void deleteBefore(long time) {
    database.update(
        "DELETE FROM handoff WHERE ended_at < :time", update -> update.bind("time", time));
  }

  public Optional<Handoff> find(HandoffId id) {
    return where("id = :id", Map.of("id", id)).stream().findFirst();
  }

  Handoff get(HandoffId id) {
    return find(id).orElseThrow();
  }

  public Optional<Handoff> findByLink(String secret) {
    return where("link_secret = :secret", Map.of("secret", secret)).stream().findFirst();
  }

  List<Handoff> unfinished(AgentId agentId, IdentityId identityId) {
    return where(
        "ended_at IS NULL AND identity_id = :identityId AND agent_id = :agentId",
        Map.of("identityId", identityId, "agentId", agentId));
  }

  /**
   * Whether the person had opened one of the identity's handoffs, as of the browser's last report.
   */
  public boolean hasOpened(IdentityId identityId) {
    return !where(
            "ended_at IS NULL AND identity_id = :id AND state = 'OPENED'", Map.of("id", identityId))
        .isEmpty();
  }

  public List<Handoff> unfinished(AgentId agentId) {
    return where("ended_at IS NULL AND agent_id = :id", Map.of("id", agentId));
  }

  List<Handoff> unfinished(IdentityId identityId) {
    return where("ended_at IS NULL AND identity_id = :id", Map.of("id", identityId));
  }

  List<Handoff> unfinished(BrowserId browserId) {
    return where("ended_at IS NULL AND browser_id = :id", Map.of("id", browserId));
  }

  /**
   * A workspace's unfinished handoffs whose agent has lost its role, or whose identity is no longer
   * active.
   */
  List<Handoff> listWithoutAccess(long workspaceId) {
    return where(
        """
        ended_at IS NULL AND workspace_id = :id AND NOT EXISTS (
          SELECT 1 FROM identity JOIN role USING (workspace_id)
          WHERE identity.id = identity_id AND identity.state = 'ACTIVE' AND role.agent_id = handoff.agent_id)
        """,
        Map.of("id", workspaceId));
  }

  List<Long> listWorkspacesWithUnfinished() {
    return database.query(
        "SELECT DISTINCT workspace_id FROM handoff WHERE ended_at IS NULL",
        query -> query.mapTo(long.class).list());
  }

  /** The unfinished handoffs whose time ran out after {@code from}, and by {@code to}. */
  List<Handoff> dueBetween(long from, long to) {
    return where(
        "ended_at IS NULL AND expires_at > :from AND expires_at <= :to",
        Map.of("from", from, "to", to));
  }

  /** One page of the overdue unfinished handoffs, starting after {@code after} if it is given. */
  List<Handoff> overdue(@Nullable Handoff after, int limit) {
    return select(
        "ended_at IS NULL AND (expires_at, id) > (:time, :id) AND expires_at <= :now ORDER BY expires_at, id LIMIT :limit",
        Map.of(
            "time",
            after == null ? Long.MIN_VALUE : after.expiresAt(),
            "id",
            after == null ? "" : after.id().value(),
            "now",
            clock.millis(),
            "limit",
            limit));
  }

  /** Oldest first. The plus signs keep SQLite from choosing an index for the sake of the order. */
  private List<Handoff> where(String condition, Map<String, ?> values) {
    return select(condition + " ORDER BY +created_at, +rowid", values);
  }

  /** Only a link's secret is stored, because the relay's address can change. */
  private List<Handoff> select(String clauses, Map<String, ?> values) {
    return database.query(
        "SELECT *, :linkPrefix || link_secret AS link FROM handoff WHERE " + clauses,
        query ->
            query
                .bind("linkPrefix", address.link(SharedRules.HANDOFF_LINK_PATH))
                .bindMap(values)
                .mapTo(Handoff.class)
                .list());
  }
}
