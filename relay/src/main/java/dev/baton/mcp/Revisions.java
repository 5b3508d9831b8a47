package dev.baton.mcp;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The revisions of MCP that Baton speaks. */
final class Revisions {
  /** Each request names it, and nothing comes before the first. */
  static final String STANDALONE = "2026-07-28";

  /** The only one with batches, and the one that a request without a version header speaks. */
  static final String OLDEST = "2025-03-26";

  /** Those that begin with {@code initialize}, oldest first. */
  static final List<String> WITH_HANDSHAKE = List.of(OLDEST, "2025-06-18", "2025-11-25");

  static final List<String> ALL =
      Stream.concat(WITH_HANDSHAKE.stream(), Stream.of(STANDALONE))
          .sorted(Comparator.reverseOrder())
          .toList();

  private Revisions() {}
}
