package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the CSV file of a {@link PageCommand.Extract}. */
public record ExtractedTable(
    List<String> columns, int rows, boolean complete, @Nullable String nextCursor) {}
