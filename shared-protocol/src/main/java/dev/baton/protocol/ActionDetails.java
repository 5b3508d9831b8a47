package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * An action's arguments besides its elements and its value, in a journal and in a recipe. Those
 * that do not apply are absent. Distances are in CSS pixels.
 *
 * @param replace the text that is typed over; in a recipe, a template
 * @param count how many times a key is pressed
 * @param start where in its element a drag starts, if it was given in pixels
 * @param end where in its second element a drag ends, if it was given in pixels
 * @param links false for a read without addresses
 * @param fileOf the earlier action whose file is uploaded: in a journal its time, and in a recipe
 *     its step's number
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ActionDetails(
    @JsonSetter(nulls = Nulls.SET) PageCommand.@Nullable TextEnd at,
    @JsonSetter(nulls = Nulls.SET) @Nullable String replace,
    @JsonSetter(nulls = Nulls.SET) @Nullable Integer count,
    @JsonSetter(nulls = Nulls.SET) PageCommand.@Nullable Point by,
    @JsonSetter(nulls = Nulls.SET) @Nullable Spot start,
    @JsonSetter(nulls = Nulls.SET) @Nullable Spot end,
    @JsonSetter(nulls = Nulls.SET) @Nullable Integer maxRows,
    @JsonSetter(nulls = Nulls.SET) PageCommand.@Nullable SaveFormat format,
    @JsonSetter(nulls = Nulls.SET) @Nullable Boolean links,
    @JsonSetter(nulls = Nulls.SET) @Nullable Long fileOf) {
  public static final ActionDetails NONE =
      new ActionDetails(null, null, null, null, null, null, null, null, null, null);

  /** A point from the top left corner of an element, and the size that the element had. */
  public record Spot(double x, double y, double width, double height) {}

  public ActionDetails withReplace(@Nullable String text) {
    return new ActionDetails(at, text, count, by, start, end, maxRows, format, links, fileOf);
  }

  public ActionDetails withFileOf(@Nullable Long action) {
    return new ActionDetails(at, replace, count, by, start, end, maxRows, format, links, action);
  }
}
