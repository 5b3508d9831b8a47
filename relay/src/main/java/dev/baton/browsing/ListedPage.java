package dev.baton.browsing;

import dev.baton.access.Identity;
import dev.baton.protocol.Result;

/** An entry of {@code browser_pages}; {@code online} is the state of the page's browser. */
public record ListedPage(Result.Page page, Identity identity, boolean online) {}
