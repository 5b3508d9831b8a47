package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page after a command, with secrets masked. A field is absent where it does not apply.
 *
 * @param url only the origin, when the page is outside its identity
 * @param snapshot the outline, or after an action what changed in it
 * @param settled false if the page was still busy when the wait timed out
 * @param prompt takes precedence over {@code needsPerson}
 * @param copied the text that the page tried to put on the clipboard
 */
public record PageView(
    PageId pageId,
    String url,
    @Nullable String title,
    @Nullable String snapshot,
    @Nullable String markdown,
    @Nullable String nextCursor,
    @Nullable Dialog dialog,
    @Nullable List<OpenedPage> openedPages,
    @Nullable List<CaughtDownload> downloads,
    @Nullable Boolean settled,
    @Nullable Wall needsPerson,
    @Nullable Boolean outsideIdentity,
    @Nullable BrowserPrompt prompt,
    @Nullable String copied) {
  /** An open {@code alert}, {@code confirm}, {@code prompt} or {@code beforeunload}. */
  public record Dialog(String type, String message, @Nullable String defaultValue) {}

  /** A tab or pop-up that the command opened. */
  public record OpenedPage(PageId pageId, String url) {}

  /** A download that the command started. The browser keeps it for the agent. */
  public record CaughtDownload(String downloadId, String name) {}

  /** A challenge on a page that only the person can complete. */
  public enum Wall {
    LOGIN,
    OTP,
    CAPTCHA,
    PASSKEY
  }

  /**
   * A prompt of the browser itself that waits for the person. These are not values of {@link Wall},
   * because a relay rejects an answer with a value that it does not know.
   */
  public enum BrowserPrompt {
    CERTIFICATE,
    PERMISSION
  }
}
