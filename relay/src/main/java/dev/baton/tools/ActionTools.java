package dev.baton.tools;

import dev.baton.failure.FailureException;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageView;
import java.util.List;
import java.util.function.Function;

/** The tools that send input to a page: click, fill, key press, scroll and so on. */
final class ActionTools {
  private static final int MAX_FIELDS = 100;
  private static final int MAX_VALUE_LENGTH = 1_000_000;
  private static final int MAX_CLICKS = 3;

  private static final Parameter REF = Parameter.REF.required();
  private static final Parameter VALUE =
      Parameter.string("value").with(Parameter.Trait.MAY_BE_EMPTY).atMost(MAX_VALUE_LENGTH);
  private static final Parameter VALUES =
      Parameter.of("values", ParameterType.listOf(ParameterType.STRING))
          .with(Parameter.Trait.MAY_BE_EMPTY);
  private static final Parameter SUBMIT =
      Parameter.flag("submit").describedAs("Then submit the form");

  List<Tool> all() {
    return List.of(
        action(
            "browser_click",
            PageCommand.Click.class,
            "Click ref, or else x, y in screenshot pixels. Replies, once settled, with what changed.",
            ActionTools::click,
            Parameter.REF.describedAs("Snapshot ref or locator"),
            Parameter.of("button", ParameterType.oneOf(PageCommand.Button.values())),
            Parameter.of("count", ParameterType.INTEGER),
            Parameter.of(
                "modifiers",
                ParameterType.listOf(ParameterType.oneOf(PageCommand.Modifier.values()))),
            Parameter.of("x", ParameterType.NUMBER).replacedBy("ref"),
            Parameter.of("y", ParameterType.NUMBER).replacedBy("ref")),
        action(
            "browser_fill",
            PageCommand.Fill.class,
            """
            Set any control and read it back: text, editor, select or combobox (option's label), \
            checkbox or radio ("true"/"false"), date (ISO), slider. No click is needed first.""",
            call -> fill(call, List.of(call.arguments())),
            REF,
            VALUE,
            VALUES.describedAs("For a multiple select"),
            SUBMIT),
        action(
            "browser_fill_form",
            PageCommand.Fill.class,
            "Set several controls in one call, as browser_fill does. Stops at the first failure and says which were set.",
            call -> fill(call, call.arguments().list("fields", Arguments.class)),
            Parameter.of("fields", ParameterType.listOf(ParameterType.objectOf(REF, VALUE, VALUES)))
                .required()
                .atMost(MAX_FIELDS),
            SUBMIT),
        action(
            "browser_type",
            PageCommand.TypeText.class,
            "Type in ref or the focus: at the caret, start or end, or over replace (one match). For editors and terminals (\\n is Enter).",
            KeyboardCommands::type,
            Parameter.string("text")
                .required()
                .with(Parameter.Trait.MAY_BE_EMPTY)
                .atMost(MAX_VALUE_LENGTH),
            Parameter.REF,
            Parameter.of("at", ParameterType.oneOf(PageCommand.TextEnd.values())),
            Parameter.string("replace").atMost(MAX_VALUE_LENGTH)),
        action(
            "browser_press_key",
            PageCommand.PressKey.class,
            "Press a key or chord (Enter, Control+a) in ref, or where the focus is.",
            KeyboardCommands::pressKey,
            Parameter.string("key").required(),
            Parameter.REF,
            Parameter.of("count", ParameterType.INTEGER)),
        action(
            "browser_hover",
            PageCommand.Hover.class,
            "Move the pointer over ref.",
            call -> new PageCommand.Hover(call.pageId(), call.arguments().string("ref")),
            REF),
        action(
            "browser_scroll",
            PageCommand.Scroll.class,
            "Scroll the page, or the pane at ref, to load more. With only ref, bring it into view.",
            ActionTools::scroll,
            Parameter.REF,
            Parameter.of("direction", ParameterType.oneOf(PageCommand.Direction.values()))),
        action(
            "browser_drag",
            PageCommand.Drag.class,
            "Drag ref or x, y (screenshot pixels) onto to, to_x/y, or by dx, dy.",
            DragCommands::drag,
            Parameter.REF,
            Parameter.string("to"),
            Parameter.of("x", ParameterType.NUMBER).replacedBy("ref"),
            Parameter.of("y", ParameterType.NUMBER).replacedBy("ref"),
            Parameter.of("to_x", ParameterType.NUMBER).replacedBy("to"),
            Parameter.of("to_y", ParameterType.NUMBER).replacedBy("to"),
            Parameter.of("dx", ParameterType.SIGNED_NUMBER),
            Parameter.of("dy", ParameterType.SIGNED_NUMBER)),
        action(
            "browser_handle_dialog",
            PageCommand.HandleDialog.class,
            "Accept or dismiss the open alert, confirm, prompt or leave-page dialog.",
            call ->
                new PageCommand.HandleDialog(
                    call.pageId(),
                    call.arguments().flag("accept"),
                    call.arguments().stringOrNull("prompt_text")),
            Parameter.flag("accept").required(),
            Parameter.string("prompt_text").with(Parameter.Trait.MAY_BE_EMPTY)));
  }

  private Tool action(
      String name,
      Class<? extends PageCommand<PageView>> commandType,
      String description,
      Function<ToolCall, PageCommand<PageView>> command,
      Parameter... parameters) {
    return Tool.onPage(
        name,
        Effect.of(commandType),
        description,
        call -> call.send(command.apply(call), ToolCall.DEFAULT_TIMEOUT).thenApply(PageReply::of),
        parameters);
  }

  private static PageCommand.Click click(ToolCall call) {
    Arguments arguments = call.arguments();
    if (!arguments.has("ref") && !(arguments.has("x") && arguments.has("y"))) {
      throw FailureException.invalid("Give either ref, or both x and y.");
    }
    int count = arguments.number("count").orElse(1.0).intValue();
    if (count > MAX_CLICKS) {
      throw FailureException.invalid("count is 1, 2 or 3.");
    }
    PageCommand.Point point =
        arguments
            .number("x")
            .map(x -> new PageCommand.Point(x, arguments.number("y").orElseThrow()))
            .orElse(null);
    return new PageCommand.Click(
        call.pageId(),
        arguments.stringOrNull("ref"),
        point,
        arguments.get("button", PageCommand.Button.class).orElse(PageCommand.Button.LEFT),
        count,
        arguments.list("modifiers", PageCommand.Modifier.class));
  }

  private static PageCommand.Fill fill(ToolCall call, List<Arguments> fields) {
    if (fields.isEmpty()) {
      throw FailureException.invalid("fields needs at least one {ref, value}.");
    }
    return new PageCommand.Fill(
        call.pageId(),
        fields.stream().map(ActionTools::field).toList(),
        call.arguments().flag("submit"));
  }

  /** Some models send both {@code value} and {@code values}; the empty one is then ignored. */
  private static PageCommand.Field field(Arguments field) {
    String value = field.stringOrNull("value");
    List<String> values = field.list("values", String.class);
    boolean valuesAreBlank = PlaceholderArguments.isBlank(values);
    if (value == null || (!value.isEmpty() && !valuesAreBlank)) {
      field.requireEither("value", "values");
    }
    return new PageCommand.Field(
        field.string("ref"), value == null || !valuesAreBlank ? values : List.of(value));
  }

  private static PageCommand.Scroll scroll(ToolCall call) {
    String ref = call.arguments().stringOrNull("ref");
    PageCommand.Direction fallback = ref == null ? PageCommand.Direction.DOWN : null;
    return new PageCommand.Scroll(
        call.pageId(),
        ref,
        call.arguments().get("direction", PageCommand.Direction.class).orElse(fallback));
  }
}
