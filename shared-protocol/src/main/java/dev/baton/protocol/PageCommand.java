package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command that reads or acts on one page. A {@code ref} is a snapshot's ref or a locator.
 *
 * @param <R> the result
 */
public sealed interface PageCommand<R> extends Command<R> {
  PageId pageId();

  /**
   * Goes to {@code url} or through the history, and moves the page to {@code identityId} if given.
   */
  record Navigate(
      PageId pageId,
      @Nullable String url,
      @Nullable HistoryAction action,
      @Nullable IdentityId identityId)
      implements PageCommand<PageView> {}

  /** Outlines the page, the subtree at {@code ref}, or the matches of {@code find}. */
  record Snapshot(
      PageId pageId, @Nullable String ref, @Nullable String find, @Nullable String cursor)
      implements PageCommand<PageView> {}

  /**
   * Reads the page, or the subtree at {@code ref}, as Markdown.
   *
   * @param links false to leave out the addresses of links and images
   */
  record Read(PageId pageId, @Nullable String ref, @Nullable String cursor, @Nullable Boolean links)
      implements PageCommand<PageView> {}

  /** Clicks {@code ref}, or else {@code point}. */
  record Click(
      PageId pageId,
      @Nullable String ref,
      @Nullable Point point,
      Button button,
      int count,
      List<Modifier> modifiers)
      implements PageCommand<PageView> {}

  /** Sets the fields in order, reads each back, and stops at the first failure. */
  record Fill(PageId pageId, List<Field> fields, boolean submit) implements PageCommand<PageView> {}

  /** Presses a key or a chord such as {@code Control+a}, in {@code ref} or where the focus is. */
  record PressKey(PageId pageId, String key, @Nullable String ref)
      implements PageCommand<PageView> {}

  /**
   * As {@link PressKey}, {@code count} times. It is a separate command so that an older extension
   * refuses it.
   */
  record RepeatKey(PageId pageId, String key, @Nullable String ref, int count)
      implements PageCommand<PageView> {}

  /**
   * Types in {@code ref} or where the focus is: at the caret, {@code at} one end of the text, or
   * over the only occurrence of {@code replace}.
   */
  record TypeText(
      PageId pageId,
      String text,
      @Nullable String ref,
      @Nullable TextEnd at,
      @Nullable String replace)
      implements PageCommand<PageView> {}

  /** Moves the pointer over {@code ref}. */
  record Hover(PageId pageId, String ref) implements PageCommand<PageView> {}

  /**
   * Scrolls the page or the pane at {@code ref}; without a direction, brings {@code ref} into view.
   */
  record Scroll(PageId pageId, @Nullable String ref, @Nullable Direction direction)
      implements PageCommand<PageView> {}

  /** Drags {@code ref} onto {@code to}. */
  record Drag(PageId pageId, String ref, String to) implements PageCommand<PageView> {}

  /**
   * Drags from {@code ref} or else {@code point}, to {@code to}, {@code toPoint} or else by the
   * distance {@code by}. It is a separate command so that an older extension refuses it.
   */
  record DragPointer(
      PageId pageId,
      @Nullable String ref,
      @Nullable Point point,
      @Nullable String to,
      @Nullable Point toPoint,
      @Nullable Point by)
      implements PageCommand<PageView> {}

  /** Waits until every given condition holds, or the call's deadline. */
  record WaitFor(
      PageId pageId,
      @Nullable String text,
      @Nullable String textGone,
      @Nullable String url,
      boolean download)
      implements PageCommand<PageView> {}

  /**
   * As {@link WaitFor}, but searches for the texts only in {@code ref}; without a text, waits for
   * {@code ref} to be visible. It is a separate command so that an older extension refuses it.
   */
  record WaitForElement(
      PageId pageId,
      String ref,
      @Nullable String text,
      @Nullable String textGone,
      @Nullable String url,
      boolean download)
      implements PageCommand<PageView> {}

  /** Answers the open dialog. */
  record HandleDialog(PageId pageId, boolean accept, @Nullable String promptText)
      implements PageCommand<PageView> {}

  /**
   * Takes a screenshot of the viewport, {@code ref} or the whole page, with secrets covered.
   *
   * @param inParts true if the relay passes on an image's note and cursor; otherwise a long page is
   *     scaled down to one image
   */
  record Screenshot(
      PageId pageId,
      @Nullable String ref,
      boolean fullPage,
      @Nullable String cursor,
      @Nullable Boolean inParts)
      implements PageCommand<Result.Image> {}

  /** Gives {@code ref} the file that a GET of the relay's path {@code source} returns. */
  record Upload(PageId pageId, String ref, String name, String mediaType, String source)
      implements PageCommand<PageView> {}

  /**
   * Gives {@code ref} several files in one event. It is a separate command so that an older
   * extension refuses it.
   */
  record UploadFiles(PageId pageId, String ref, List<FileSource> files)
      implements PageCommand<PageView> {}

  /** PUTs a caught download, or what {@code url} returns, to the relay's path {@code sink}. */
  record Download(PageId pageId, @Nullable String downloadId, @Nullable String url, String sink)
      implements PageCommand<Result.File> {}

  /** PUTs the page as a file, with secrets covered, to the relay's path {@code sink}. */
  record Save(PageId pageId, SaveFormat format, String sink) implements PageCommand<Result.File> {}

  /**
   * PUTs the rows of a table, grid or list as CSV to the relay's path {@code sink}.
   *
   * @param next the control that shows the next page of rows
   */
  record Extract(
      PageId pageId,
      @Nullable String ref,
      @Nullable String next,
      @Nullable Integer maxRows,
      @Nullable String cursor,
      String sink)
      implements PageCommand<ExtractedTable> {}

  /** Returns the page's console errors and requests since the last such command. */
  record ReadLogs(PageId pageId) implements PageCommand<PageLogs> {}

  /** A file that a GET of the relay's path {@code source} returns. */
  record FileSource(String name, String mediaType, String source) {}

  /** A control and its value. There is exactly one value, except for a multiple select. */
  record Field(String ref, List<String> values) {}

  /** A position in pixels, in the viewport's screenshot. */
  record Point(double x, double y) {}

  /** A move through the page's history. */
  enum HistoryAction {
    BACK,
    FORWARD,
    RELOAD
  }

  /** An end of a field's text. */
  enum TextEnd {
    START,
    END
  }

  /** The file format of a saved page. */
  enum SaveFormat {
    PDF,
    PNG
  }

  /** A mouse button. */
  enum Button {
    LEFT,
    RIGHT,
    MIDDLE
  }

  /** A key held during a click. */
  enum Modifier {
    ALT,
    CONTROL,
    META,
    SHIFT
  }

  /** Where to scroll: by about a screen, or to an end. */
  enum Direction {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    TOP,
    BOTTOM
  }
}
