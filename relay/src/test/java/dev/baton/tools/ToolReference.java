package dev.baton.tools;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.protocol.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes docs/tools.md from the tool definitions. */
final class ToolReference {
  private ToolReference() {}

  static String of(List<Tool> tools) {
    return """
        # Tools

        <!-- Generated from the relay's tool definitions by scripts/generate. -->

        Each description below is what the agent reads. A result has readable text and the same fields \
        as `structuredContent`; a screenshot has only its image. `advice` names the next step where it is \
        not the obvious one, and `untrusted` marks a reply that holds text from a site. A failure is \
        `isError`, with `error.code` and `error.message`.

        `target` is accepted for `ref`. A number or a boolean is accepted for a string and the reverse, \
        and a lone item for a list. An unknown argument is refused.

        | Tool | Role | Annotations |
        |---|---|---|
        %s

        %s
        ## Error codes

        %s
        """
        .formatted(
            tools.stream()
                .map(
                    tool ->
                        "| [`%1$s`](#%1$s) | `%2$s` | %3$s |"
                            .formatted(tool.name(), tool.role(), annotations(tool.effect())))
                .collect(joining("\n")),
            tools.stream().map(ToolReference::section).collect(joining("\n")),
            Stream.of(ErrorCode.values())
                .map(code -> "`" + Ascii.toLowerCase(code.name()) + "`")
                .collect(joining(", ")));
  }

  private static String annotations(Effect effect) {
    return ImmutableMap.of(
            "read-only",
            effect.readOnly,
            "destructive",
            effect.destructive,
            "idempotent",
            effect.idempotent,
            "open world",
            effect.openWorld)
        .entrySet()
        .stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .collect(joining(", "));
  }

  private static String section(Tool tool) {
    return """
        ## %s

        %s

        | Argument | Value | Notes |
        |---|---|---|
        %s
        """
        .formatted(
            tool.name(),
            tool.description(),
            tool.parameters().stream().map(ToolReference::row).collect(joining("\n")));
  }

  private static String row(Parameter parameter) {
    String notes =
        Stream.of(
                parameter.hasTrait(Parameter.Trait.REQUIRED) ? "Required" : "",
                parameter.description(),
                parameter.hasTrait(Parameter.Trait.NEEDS_EDIT) ? "Needs the role `edit`" : "")
            .filter(note -> !note.isEmpty())
            .collect(joining(". "));
    return "| `%s` | %s | %s |".formatted(parameter.name(), parameter.type().expected(), notes);
  }
}
