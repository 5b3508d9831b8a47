package dev.baton.mcp;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The revisions of MCP that Baton speaks. */
final class Revisions {
  /** The revision without an {@code initialize} handshake: each request states the revision. */
  static final String STANDALONE = "2026-07-28";

  /** The only revision with batches, and the default for a request without a version header. */
  static final String OLDEST = "2025-03-26";

  /** The revisions that begin with {@code initialize}, oldest first. */
  static final List<String> WITH_HANDSHAKE = List.of(OLDEST, "2025-06-18", "2025-11-25");

  static final List<String> ALL =
      Stream.concat(WITH_HANDSHAKE.stream(), Stream.of(STANDALONE))
          .sorted(Comparator.reverseOrder())
          .toList();

  private Revisions() {}
}
