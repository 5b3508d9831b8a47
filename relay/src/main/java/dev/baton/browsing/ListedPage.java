package dev.baton.browsing;

import dev.baton.access.Identity;
import dev.baton.protocol.Result;

/** A page in a listing. */
public record ListedPage(Result.Page page, Identity identity, boolean online) {}
