package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done on one page, oldest first. It holds typed values, though never a secret one, so it
 * lives in the browser's memory and the relay must not store it.
 *
 * @param whole false if the oldest entries were dropped
 */
public record Journal(PageId pageId, List<Entry> entries, boolean whole) {
  /**
   * One action, successful or not. Fields that do not apply are empty.
   *
   * @param at when the action finished
   * @param asked the ref or locator that the agent gave
   * @param value the text filled in or waited for, the key, or the reason of a handoff
   * @param url the URL that was requested with GET, before any redirect, or that was waited for
   * @param from the page's URL before the action
   * @param pageInfo the page's state after the action
   * @param mutated whether the action caused a request that may have changed something on the site
   * @param code the error, if the action failed
   */
  public record Entry(
      long at,
      ActionType type,
      String asked,
      @Nullable Control control,
      String value,
      String url,
      String from,
      @JsonProperty("landing") PageInfo pageInfo,
      boolean mutated,
      @Nullable ErrorCode code) {}

  /** The type of an action: those that a recipe can contain, and others that a journal records. */
  public enum ActionType {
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
    /** A dialog opened by the previous entry was accepted. */
    ACCEPT,
    DISMISS,
    /** An input that a recipe cannot make, such as a drag or an upload. */
    OTHER
  }
}
