package dev.baton.browsing;

import dev.baton.access.Identity;
import dev.baton.protocol.PageId;

/** A page that its agent may use, as checked by {@link PageService#authorize}. */
public record AuthorizedPage(PageId id, Identity identity) {}
