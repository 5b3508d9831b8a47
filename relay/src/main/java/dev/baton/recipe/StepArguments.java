package dev.baton.recipe;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.PageCommand.Point;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists a step's details and second element for an agent or an operator. */
final class StepArguments {
  private StepArguments() {}

  static Map<String, Object> of(Step step) {
    ActionDetails details = step.detailsOrNone();
    Point by = details.by();
    var all = new LinkedHashMap<String, Object>();
    all.put("at", wordOf(details.at()));
    all.put("replace", details.replace());
    all.put("count", details.count());
    all.put("offset", wordsOf(details.start()));
    all.put(
        step.action() == Step.Action.DRAG ? "to" : "next",
        Strings.emptyToNull(step.secondLocator()));
    all.put("to_offset", wordsOf(details.end()));
    if (by != null) {
      all.put("dx", Math.round(by.x()));
      all.put("dy", Math.round(by.y()));
    }
    all.put("max_rows", details.maxRows());
    all.put("format", wordOf(details.format()));
    all.put("links", details.links());
    all.put("file_of_step", details.fileOf());
    all.values().removeIf(Objects::isNull);
    return all;
  }

  private static @Nullable String wordOf(@Nullable Enum<?> constant) {
    return constant == null ? null : Ascii.toLowerCase(constant.name());
  }

  private static @Nullable String wordsOf(ActionDetails.@Nullable Spot spot) {
    return spot == null ? null : Math.round(spot.x()) + "," + Math.round(spot.y());
  }
}
