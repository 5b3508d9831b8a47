package dev.baton.tools;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.failure.FailureException;
import dev.baton.protocol.PageId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a step of {@code browser_act} as a call of the page tool that it names. */
final class ActSteps {
  /** The tool that reads a step lists its arguments, so the schema does not repeat them. */
  static final ParameterType TYPE =
      new ParameterType(
          ImmutableMap.of("type", "object", "additionalProperties", true),
          "an object with action and that tool's arguments",
          value -> value instanceof Map<?, ?> ? value : null);

  private static final String PREFIX = "browser_";

  /** A reply has no room for an image beside its fields, and nothing can follow a close. */
  private static final Set<String> EXCLUDED = Set.of("browser_take_screenshot", "browser_close");

  /** The values of {@code browser_navigate}'s own {@code action}. */
  private static final List<String> HISTORY_ACTIONS = List.of("back", "forward", "reload");

  record Step(String action, Tool tool, Arguments arguments) {}

  private final Map<String, Tool> toolsByAction = new LinkedHashMap<>();

  ActSteps(List<Tool> tools) {
    tools.stream()
        .filter(tool -> tool.scope() == Tool.Scope.PAGE && !EXCLUDED.contains(tool.name()))
        .forEach(tool -> toolsByAction.put(tool.name().substring(PREFIX.length()), tool));
  }

  Step read(PageId pageId, Map<?, ?> given) {
    var arguments = new LinkedHashMap<Object, Object>(given);
    String action =
        Ascii.toLowerCase(String.valueOf(arguments.remove("action")))
            .replaceFirst("^" + PREFIX, "");
    boolean isHistoryAction = HISTORY_ACTIONS.contains(action);
    Tool tool = toolsByAction.get(isHistoryAction ? "navigate" : action);
    if (tool == null) {
      throw FailureException.invalid(
          "action must be one of %s, %s."
              .formatted(
                  String.join(", ", toolsByAction.keySet()), String.join(", ", HISTORY_ACTIONS)));
    }
    if (isHistoryAction) {
      arguments.put("action", action);
    }
    Object named = arguments.put("page_id", pageId.value());
    if (!PlaceholderArguments.isBlank(named) && !pageId.value().equals(named)) {
      throw FailureException.invalid("All steps run on the call's page_id.");
    }
    Arguments read = Arguments.read(tool.parameters(), arguments);
    if (read.has("identity")) {
      throw FailureException.invalid("Change the page's identity with browser_navigate first.");
    }
    if (action.equals("navigate") && !read.has("url")) {
      throw FailureException.invalid("Give url, or use the action back, forward or reload.");
    }
    return new Step(action, tool, read);
  }
}
