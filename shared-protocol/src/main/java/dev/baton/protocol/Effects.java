package dev.baton.protocol;

import java.util.List;

/**
 * What the browser observed after an action.
 *
 * @param changed false only if the action certainly did nothing
 * @param loaded whether it loaded a new document
 * @param closed whether it closed its own tab. The entry then ends on the page that opened the tab.
 * @param wrote whether it sent a request that may have changed something on the site
 * @param rejectedWith the HTTP error status of such a request, or of the new document; 0 if there
 *     was none
 * @param messages the messages that appeared, with secrets masked
 */
public record Effects(
    boolean changed,
    boolean loaded,
    boolean closed,
    boolean wrote,
    int rejectedWith,
    List<PageView.OpenedPage> opened,
    List<PageView.CaughtDownload> downloads,
    List<Message> messages) {

  /** A page's message to its user, such as an alert, a toast or a status line. */
  public record Message(Tone tone, String text) {}

  /** How a message reads, by its markup and its words. */
  public enum Tone {
    ERROR,
    SUCCESS,
    /** An alert that reads as neither an error nor a success. */
    ALERT,
    /** A status line that reads as neither. */
    STATUS
  }
}
