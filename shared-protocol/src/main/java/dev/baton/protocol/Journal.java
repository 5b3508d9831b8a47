package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done on one page and in the tabs that it opened, oldest first. It holds typed values,
 * though never a secret one, so it lives in the browser's memory and the relay must not store it.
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
   * @param pageId the tab in which it was done, if the journal includes the tabs that its page
   *     opened
   * @param gesture which action of the type {@code OTHER} it was, if a recipe can repeat it
   * @param effects absent if they are unknown
   * @param second the element on which a drag ends, or the control for an extraction's next page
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
      @Nullable ErrorCode code,
      @Nullable PageId pageId,
      @Nullable Gesture gesture,
      @Nullable Effects effects,
      @Nullable Control second,
      @Nullable ActionDetails details) {}

  /**
   * More actions that a recipe can contain. They are not values of {@link ActionType}, because an
   * older end rejects a frame with a value that it does not know.
   */
  public enum Gesture {
    DOUBLE_CLICK,
    RIGHT_CLICK,
    /** Gives an element one file. In a journal, the entry's value is the file's name. */
    UPLOAD,
    /** Waits until the text, or else the element, is gone. */
    WAIT_GONE,
    /** Types the value. In a journal, a secret is the mask, with the line breaks around it. */
    TYPE,
    /** A step that presses a key several times. A journal has it as a key with a count. */
    REPEAT_KEY,
    DRAG,
    EXTRACT,
    SAVE
  }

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
    /** A {@link Gesture}, or an input that a recipe cannot make. */
    OTHER,
    /**
     * A step whose {@link Gesture} has {@link ActionDetails}. An older extension refuses a recipe
     * with this value, where it would ask the person for a click. A journal never has it.
     */
    DETAILED
  }
}
