package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a page has logged and requested, oldest first, with secrets masked.
 *
 * @param note what is missing, and why
 */
public record PageLogs(List<String> errors, List<String> requests, @Nullable String note) {}
