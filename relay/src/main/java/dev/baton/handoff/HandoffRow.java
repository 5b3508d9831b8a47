package dev.baton.handoff;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;
import dev.baton.store.Database;
import dev.baton.url.RelayAddress;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Reads a stored handoff. Only its link's secret is stored, since the relay's address can change.
 */
record HandoffRow(RelayAddress address) implements Database.Row<Handoff> {
  @Override
  public Handoff read(ResultSet row) throws SQLException {
    String page = row.getString("page_id");
    return new Handoff(
        new HandoffId(row.getString("id")),
        address.link("/h/" + row.getString("link_secret")),
        row.getLong("workspace_id"),
        new BrowserId(row.getString("browser_id")),
        new AgentId(row.getString("agent_id")),
        new IdentityId(row.getString("identity_id")),
        HandoffState.valueOf(row.getString("state")),
        row.getString("url"),
        row.getString("reason"),
        row.getString("note"),
        page == null ? null : new PageId(page),
        row.getBoolean("prepared"),
        row.getBoolean("page_lost"),
        row.getBoolean("delivered"),
        row.getLong("ttl_ms"),
        row.getLong("expires_at"),
        row.getLong("created_at"),
        row.getObject("ended_at") == null ? null : row.getLong("ended_at"));
  }
}
