package dev.baton.browsing;

import dev.baton.access.Identity;
import dev.baton.protocol.PageId;

/** A page that its agent has been found free to use, by {@link Browsing#own}. */
public record OwnPage(PageId id, Identity identity) {}
