package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes the CSV file of a {@link PageCommand.Extract}.
 *
 * @param complete true only if no row is known or suspected to be missing
 * @param notes why it is not complete, and what else was left out
 */
public record ExtractedTable(
    List<String> columns,
    int rows,
    boolean complete,
    @Nullable String nextCursor,
    @Nullable List<String> notes) {}
