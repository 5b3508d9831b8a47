package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element as it was just before an input, with secrets masked.
 *
 * @param locators locators that each matched only this element, the most stable first
 * @param isNavigation whether the element is navigation (a button, or part of the site's menus) and
 *     not content
 * @param looksIrreversible whether the element looks irreversible: its label, or that of its form's
 *     button, starts with a phrase such as pay, send or delete
 * @param form the form that is submitted by clicking the element or pressing Enter in it
 * @param item the row or list item that contains the element
 * @param options the labels that a field offers, if it has a short fixed list of them
 * @param checked the state of a checkbox or a switch
 */
public record Control(
    List<String> locators,
    Traits traits,
    boolean secret,
    @JsonProperty("furniture") boolean isNavigation,
    @JsonProperty("grave") boolean looksIrreversible,
    @Nullable Form form,
    @Nullable Item item,
    @Nullable List<String> options,
    @Nullable Boolean checked) {

  /**
   * The attributes by which an element is found again. A missing one is empty.
   *
   * @param name its accessible name, which for a field is its label
   * @param field its {@code name} attribute in a form
   * @param href its link target, without the origin if that is the page's own
   * @param neighbours the texts around it, nearest first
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
   * One of several similar rows.
   *
   * @param rows a CSS selector for all of the rows
   * @param texts the texts in this row
   * @param inner a CSS selector for the element within the row
   * @param positions CSS selectors for the element by its row's position: counted from the start,
   *     and for the last row also from the end
   */
  public record Item(
      String rows, List<String> texts, String inner, @Nullable List<String> positions) {}
}
