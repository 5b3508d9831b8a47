package dev.baton.handoff;

import dev.baton.access.Identity;
import dev.baton.browsing.Page;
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
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import dev.baton.url.RelayAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stored handoffs. A state changes only through {@link #move}, so the first ending is final.
 */
public final class HandoffStore {
  private static final int MAX_PER_MINUTE = 30;

  private final Database database;
  private final HandoffRow row;
  private final Clock clock;
  private final HandoffWatch watch = new HandoffWatch();

  public HandoffStore(Database database, RelayAddress address, Clock clock) {
    this.database = database;
    this.row = new HandoffRow(address);
    this.clock = clock;
  }

  HandoffWatch watch() {
    return watch;
  }

  /** The listener hears of each state that any handoff reaches, its first included, once stored. */
  public void listen(Consumer<Handoff> listener) {
    watch.listenToAll(listener);
  }

  private void notifyWatch(Handoff reached) {
    database.afterCommit(() -> watch.reached(reached));
  }

  public long countUnfinished() {
    return database.number("SELECT count(*) FROM handoff WHERE ended_at IS NULL");
  }

  void requireRoom(BrowserId browserId) {
    if (database.number(
            "SELECT count(*) FROM handoff WHERE browser_id = ? AND created_at > ?",
            browserId,
            clock.millis() - 60_000)
        >= MAX_PER_MINUTE) {
      throw new FailureException(
          ErrorCode.RATE_LIMITED,
          "This browser has had "
              + MAX_PER_MINUTE
              + " new handoffs in the last minute. Wait a minute.");
    }
  }

  /** Adds a handoff that an agent asks for, if its browser has room. */
  Handoff add(
      AgentId agentId,
      HandoffRequest request,
      HandoffState state,
      @Nullable PageId pageId,
      Duration ttl) {
    return database.transaction(
        () -> {
          requireRoom(request.identity().requireBrowser());
          return insert(new HandoffId(Secrets.newId("h_")), agentId, request, state, pageId, ttl);
        });
  }

  /** Adds the handoff that a browser made when the person took a page over. */
  void addTakeOver(HandoffId id, Page page, Identity identity, Duration ttl) {
    var request = new HandoffRequest(identity, null, null, page.id(), null);
    insert(id, page.agentId(), request, HandoffState.OPENED, page.id(), ttl);
    database.update("UPDATE handoff SET opened_at = created_at, delivered = 1 WHERE id = ?", id);
  }

  private Handoff insert(
      HandoffId id,
      AgentId agentId,
      HandoffRequest request,
      HandoffState state,
      @Nullable PageId pageId,
      Duration ttl) {
    Identity identity = request.identity();
    long now = clock.millis();
    return database.transaction(
        () -> {
          database.update(
              """
          INSERT INTO handoff (id, link_secret, workspace_id, browser_id, agent_id, identity_id,
            state, url, reason, page_id, prepared, ttl_ms, created_at, expires_at)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
          """,
              id,
              Secrets.newSecret(""),
              identity.workspaceId(),
              identity.browserId(),
              agentId,
              identity.id(),
              state,
              request.url(),
              request.reason(),
              pageId,
              state == HandoffState.PREPARED,
              ttl.toMillis(),
              now,
              now + ttl.toMillis());
          Handoff added = get(id);
          notifyWatch(added);
          return added;
        });
  }

  /**
   * Makes the move, or returns false if the state does not allow it. An ended handoff forgets its
   * URL.
   */
  boolean move(HandoffId id, HandoffMove move) {
    return database.transaction(
        () -> {
          Optional<HandoffState> next = get(id).state().after(move);
          if (next.isPresent() && move != HandoffMove.AMEND) {
            HandoffState state = next.get();
            database.update("UPDATE handoff SET state = ? WHERE id = ?", state, id);
            if (state == HandoffState.OPENED) {
              database.update("UPDATE handoff SET opened_at = ? WHERE id = ?", clock.millis(), id);
            } else if (state.ended()) {
              database.update(
                  "UPDATE handoff SET ended_at = ?, url = NULL WHERE id = ?", clock.millis(), id);
            } else if (move == HandoffMove.LOSE) {
              database.update("UPDATE handoff SET page_lost = 1 WHERE id = ?", id);
            }
            notifyWatch(get(id));
          }
          return next.isPresent();
        });
  }

  /** Stores what a browser reported along with a move. */
  void setReported(
      HandoffId id,
      @Nullable PageId pageId,
      boolean pageLost,
      long expiresAt,
      @Nullable String note) {
    database.update(
        "UPDATE handoff SET page_id = ?, page_lost = ?, expires_at = ?, note = ? WHERE id = ?",
        pageId,
        pageLost,
        expiresAt,
        note,
        id);
  }

  /** Stores what a repeated call changed. A page that the browser reported meanwhile stands. */
  void amend(Handoff before, HandoffOffer after) {
    database.atomically(
        () -> {
          database.update(
              "UPDATE handoff SET url = ?, reason = ?, prepared = ? WHERE id = ? AND ended_at IS NULL",
              after.url(),
              after.reason(),
              after.prepared(),
              before.id());
          if (before.ttlMs() != after.ttlMs()) {
            database.update(
                "UPDATE handoff SET ttl_ms = ?, expires_at = ? WHERE id = ? AND ended_at IS NULL",
                after.ttlMs(),
                after.expiresAt(),
                before.id());
          }
          if (!Objects.equals(before.pageId(), after.pageId())) {
            database.update(
                "UPDATE handoff SET page_id = ?, page_lost = 0 WHERE id = ? AND ended_at IS NULL AND page_id IS ?",
                after.pageId(),
                before.id(),
                before.pageId());
          }
        });
  }

  /**
   * Gives the others of its identity back the time for which {@code opened} paused their expiry.
   */
  void resumeOthers(Handoff opened) {
    database.update(
        """
        UPDATE handoff
        SET expires_at = expires_at + ? - max(created_at, (SELECT opened_at FROM handoff WHERE id = ?))
        WHERE identity_id = ? AND id != ? AND ended_at IS NULL
        """,
        clock.millis(),
        opened.id(),
        opened.identityId(),
        opened.id());
  }

  void markDelivered(BrowserId browserId) {
    database.update(
        "UPDATE handoff SET delivered = 1 WHERE browser_id = ? AND ended_at IS NULL AND NOT delivered",
        browserId);
  }

  public void forgetBefore(long time) {
    database.update("DELETE FROM handoff WHERE ended_at < ?", time);
  }

  public Optional<Handoff> find(HandoffId id) {
    return where("id = ?", id).stream().findFirst();
  }

  Handoff get(HandoffId id) {
    return find(id).orElseThrow();
  }

  public Optional<Handoff> atLink(String secret) {
    return where("link_secret = ?", secret).stream().findFirst();
  }

  List<Handoff> unfinished(AgentId agentId, IdentityId identityId) {
    return where("ended_at IS NULL AND identity_id = ? AND agent_id = ?", identityId, agentId);
  }

  /** Whether the person had opened one of the identity's handoffs, when its browser last said. */
  public boolean hasOpened(IdentityId identityId) {
    return !where("ended_at IS NULL AND identity_id = ? AND state = 'OPENED'", identityId)
        .isEmpty();
  }

  public List<Handoff> unfinished(AgentId agentId) {
    return where("ended_at IS NULL AND agent_id = ?", agentId);
  }

  List<Handoff> unfinished(IdentityId identityId) {
    return where("ended_at IS NULL AND identity_id = ?", identityId);
  }

  List<Handoff> unfinished(BrowserId browserId) {
    return where("ended_at IS NULL AND browser_id = ?", browserId);
  }

  /** Those of a workspace whose agent has lost its role, or whose identity is no longer active. */
  List<Handoff> withoutRight(long workspaceId) {
    return where(
        """
        ended_at IS NULL AND workspace_id = ? AND NOT EXISTS (
          SELECT 1 FROM identity JOIN role USING (workspace_id)
          WHERE identity.id = identity_id AND identity.state = 'ACTIVE' AND role.agent_id = handoff.agent_id)
        """,
        workspaceId);
  }

  /** The unfinished ones whose time ran out after {@code from}, and by {@code to}. */
  List<Handoff> dueBetween(long from, long to) {
    return where("ended_at IS NULL AND expires_at > ? AND expires_at <= ?", from, to);
  }

  /** The next few of those whose time has run out, from the first or from {@code after}. */
  List<Handoff> overdue(@Nullable Handoff after, int limit) {
    return database.list(
        """
        SELECT * FROM handoff WHERE ended_at IS NULL AND (expires_at, id) > (?, ?) AND expires_at <= ?
        ORDER BY expires_at, id LIMIT ?
        """,
        row,
        after == null ? Long.MIN_VALUE : after.expiresAt(),
        after == null ? "" : after.id(),
        clock.millis(),
        limit);
  }

  private List<Handoff> where(String condition, Object... values) {
    return database.list(
        "SELECT * FROM handoff WHERE " + condition + " ORDER BY +created_at, +rowid", row, values);
  }
}
