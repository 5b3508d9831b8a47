package dev.baton.protocol;

import org.jspecify.annotations.Nullable;

/**
 * Something that happened in the browser and must not be lost. The extension stores it and sends it
 * until it is acknowledged; the relay applies each {@code number} once, in rising order.
 */
public record Event(long number, Change change) {
  /** What happened. */
  public sealed interface Change {}

  /**
   * The extension changed a handoff's state, page or expiry. The relay applies the change too,
   * unless its copy of the handoff has ended.
   *
   * @param pageId the handoff's page after the move, if it has one
   * @param note the person's note, with {@code done} or {@code decline}
   * @param takenOver with {@code open}: the person took the page without being asked, and the
   *     extension created this handoff for it. An older relay ignores such an event.
   */
  public record HandoffMoved(
      HandoffId handoffId,
      HandoffMove move,
      @Nullable PageId pageId,
      long expiresAt,
      @Nullable String note,
      @Nullable Boolean takenOver)
      implements Change {}

  /** The person allowed a site. If no identity of this browser covers it, the relay creates one. */
  public record SiteAllowed(String origin) implements Change {}
}
