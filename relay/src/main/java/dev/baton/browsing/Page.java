package dev.baton.browsing;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;

/** A tab that belongs to one agent and one identity. Its URL and title are never stored. */
public record Page(
    PageId id, BrowserId browserId, AgentId agentId, IdentityId identityId, boolean gone) {}
