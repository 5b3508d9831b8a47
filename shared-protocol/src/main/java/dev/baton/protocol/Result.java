package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of the commands that do not answer with a {@link PageView}. */
public final class Result {
  private Result() {}

  /** Success, with no data. */
  public record Empty() {}

  /** An agent's pages in one browser. */
  public record Pages(List<Page> pages) {}

  /** A page. If the agent may not read it, the URL is only the origin and the title is empty. */
  public record Page(
      PageId pageId, IdentityId identityId, String url, String title, Holder holder) {}

  /** Who controls a page. */
  public enum Holder {
    AGENT,
    PERSON
  }

  /** Whether the person has been shown a desktop notification for the handoff. */
  public record Offered(boolean notified) {}

  /**
   * A screenshot.
   *
   * @param note what the image omits, and whether its coordinates can be used for clicks
   */
  public record Image(
      String mediaType, String base64, @Nullable String note, @Nullable String nextCursor) {}

  /**
   * A download or a saved page that has reached the relay.
   *
   * @param masked true if the file held a secret, and so differs from what the site sent
   * @param text the masked text of a PDF
   * @param note what the file or the text lacks
   */
  public record File(
      String name,
      String mediaType,
      @Nullable Boolean masked,
      @Nullable String text,
      @Nullable String note) {}
}
