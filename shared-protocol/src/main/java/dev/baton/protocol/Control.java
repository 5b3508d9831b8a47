package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element as it was just before an input, with secrets masked.
 *
 * @param locators each of them named this element alone; the steadiest comes first
 * @param furniture whether it is a button or part of the site's menus, as opposed to its content
 * @param grave whether its words, or those of its form's button, read like pay, send or delete
 * @param form the form that pressing it, or Enter in it, submits
 * @param item the row or list item that it is in
 */
public record Control(
    List<String> locators,
    Traits traits,
    boolean secret,
    boolean furniture,
    boolean grave,
    @Nullable Form form,
    @Nullable Item item) {

  /**
   * An element's fingerprint. What it lacks is empty.
   *
   * @param name its accessible name, which for a field is its label
   * @param field its name in its form
   * @param href where it leads, without the origin if that is the page's own
   * @param neighbours the words around it, nearest first
   */
  public record Traits(
      String tag,
      String role,
      String name,
      String id,
      String text,
      String field,
      String href,
      List<String> neighbours) {}

  /** A form. {@code method} is in lower case. */
  public record Form(String method, boolean search) {}

  /**
   * One of several like rows.
   *
   * @param rows CSS for all of them
   * @param texts what this one says, piece by piece
   * @param inner CSS for the element within it
   */
  public record Item(String rows, List<String> texts, String inner) {}
}
