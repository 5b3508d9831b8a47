package dev.baton.protocol;

/**
 * The agent and identity that a page belongs to. The relay stores nothing else about a page: URLs
 * and titles can contain typed values, so it asks the browser for them when needed.
 */
public record PageOwner(PageId pageId, AgentId agentId, IdentityId identityId) {}
