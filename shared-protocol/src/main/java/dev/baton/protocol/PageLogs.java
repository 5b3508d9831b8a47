package dev.baton.protocol;

import java.util.List;

/** What a page has logged and requested, oldest first, with secrets masked. */
public record PageLogs(List<String> errors) {}
