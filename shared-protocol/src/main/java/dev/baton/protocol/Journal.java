package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done on one page, oldest first. It holds typed values, though never a secret one, so it
 * lives in the browser's memory and the relay must not store it.
 *
 * @param whole false if its beginning had to be dropped
 */
public record Journal(PageId pageId, List<Entry> entries, boolean whole) {
  /**
   * One thing done or tried. What does not apply is empty.
   *
   * @param at when it was over
   * @param asked the ref or locator that the agent gave
   * @param value the text filled in or waited for, the key, or the reason of a handoff
   * @param url the URL that was requested with GET, before any redirect, or that was waited for
   * @param from the page's URL before
   * @param mutated whether it caused a request that may have changed something on the site
   * @param code why it failed
   */
  public record Entry(
      long at,
      Deed type,
      String asked,
      @Nullable Control control,
      String value,
      String url,
      String from,
      Landing landing,
      boolean mutated,
      @Nullable ErrorCode code) {}

  /** The actions of a recipe, and what else can happen on a page. */
  public enum Deed {
    NAVIGATE,
    CLICK,
    FILL,
    PRESS_KEY,
    HOVER,
    WAIT_FOR,
    READ,
    HANDOFF,
    /** Back, forward or reload. */
    RETURN,
    /** A dialog that the entry before raised was accepted. */
    ACCEPT,
    DISMISS,
    /** An input that a recipe cannot make, such as a drag or an upload. */
    OTHER
  }
}
