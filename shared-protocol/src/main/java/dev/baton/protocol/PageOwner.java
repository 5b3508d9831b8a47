package dev.baton.protocol;

/**
 * All that the relay keeps of a page. URLs and titles can hold typed values, so it asks for those.
 */
public record PageOwner(PageId pageId, AgentId agentId, IdentityId identityId) {}
