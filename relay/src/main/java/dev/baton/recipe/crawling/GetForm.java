package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jsoup.nodes.TextNode;

/** A read-only GET form, and the request that a browser would send for it on Enter. */
record GetForm(SitePage page, Element element, WebUrl action, List<FormControl> controls) {
  private static final int MAX_CONTROLS = 100;

  /** Empty for a form that has no text field, submits to another site or may change something. */
  static Optional<GetForm> read(SitePage page, FormElement form) {
    List<FormControl> controls =
        Stream.concat(
                form.select("input, select, textarea, button").stream(), form.elements().stream())
            .distinct()
            .filter(element -> !element.hasAttr("disabled"))
            .limit(MAX_CONTROLS)
            .map(FormControl::new)
            .toList();
    String action = effectiveAttribute("action", form, controls);
    return (action.isBlank() ? Optional.of(page.url()) : page.resolve(action))
        .map(url -> new GetForm(page, form, url, controls))
        .filter(found -> !found.textFields().isEmpty() && !found.mayWrite());
  }

  /** The button that Enter presses may override the form's action and method. */
  private static String effectiveAttribute(String name, Element form, List<FormControl> controls) {
    return defaultButton(controls)
        .map(button -> button.element().attr("form" + name))
        .filter(value -> !value.isBlank())
        .orElse(form.attr(name));
  }

  private static Optional<FormControl> defaultButton(List<FormControl> controls) {
    return controls.stream().filter(FormControl::submits).findFirst();
  }

  List<FormControl> textFields() {
    return controls.stream().filter(FormControl::isTextField).toList();
  }

  String buttonLabel() {
    return defaultButton(controls).map(FormControl::label).orElse("");
  }

  /** Its legend, or else its first heading. */
  String heading() {
    return element.select("legend, h1, h2, h3").stream()
        .flatMap(heading -> heading.nodeStream(TextNode.class))
        .filter(text -> !text.isBlank())
        .map(TextNode::text)
        .findFirst()
        .orElse("");
  }

  /** Also checks hidden values, as in {@code <input type=hidden name=action value=delete>}. */
  private boolean mayWrite() {
    return effectiveAttribute("method", element, controls).matches("(?i)\\s*(?:post|dialog)\\s*")
        || Links.mayWrite(action, buttonLabel())
        || controls.stream().anyMatch(FormControl::isSensitive)
        || Stream.concat(
                controls.stream().filter(control -> control.type().equals("hidden")),
                defaultButton(controls).stream())
            .anyMatch(control -> TextHeuristics.readsIrreversible(control.element().attr("value")));
  }

  /** The URL template that the form submits to, without session-specific fields. */
  String url(Map<FormControl, Recipe.Parameter> parameters) {
    var fields = new ArrayList<String>();
    for (FormControl control : controls) {
      Recipe.Parameter parameter = parameters.get(control);
      String name = Template.encode(control.name());
      if (parameter != null) {
        fields.add(name + "={" + parameter.name() + "}");
      } else {
        submittedValue(control)
            .filter(page.isStable())
            .map(
                value ->
                    control.type().equals("image")
                        ? name + ".x=0&" + name + ".y=0"
                        : name + "=" + Template.encode(value))
            .ifPresent(fields::add);
      }
    }
    // A browser replaces the action's query with the form's fields.
    return Links.stableUrl(action, StableValues.WITHOUT_REFETCH).replaceFirst("[?#].*", "")
        + "?"
        + String.join("&", fields);
  }

  private Optional<String> submittedValue(FormControl control) {
    if (control.name().isEmpty() || TextHeuristics.isSessionFieldName(control.name())) {
      return Optional.empty();
    }
    return defaultButton(controls).filter(control::equals).isPresent()
        ? Optional.of(control.element().attr("value"))
        : control.presetValue().filter(value -> !value.isEmpty());
  }

  /**
   * Whether loading {@link #url} is the same as submitting the form. It is not if the form needs a
   * charset other than UTF-8, or if a field had to be dropped whose name does not mark it as
   * session-specific.
   */
  private boolean urlWorks(Map<FormControl, Recipe.Parameter> parameters) {
    return Encodings.sendsUtf8(element, page.document())
        && controls.stream()
            .filter(control -> !parameters.containsKey(control))
            .allMatch(
                control ->
                    control.element().hasAttr("data-withheld")
                        ? TextHeuristics.isSessionFieldName(control.name())
                        : submittedValue(control).stream().allMatch(page.isStable()));
  }

  /** Empty if neither the URL nor the fields' locators are reliable. */
  Optional<Recipe> recipe(String title, Map<FormControl, Recipe.Parameter> parameters) {
    String path = urlWorks(parameters) ? url(parameters) : null;
    return steps(parameters)
        .or(() -> Optional.ofNullable(path).map(url -> List.of(Step.navigate(url))))
        .map(steps -> page.recipe(title, List.copyOf(parameters.values()), path, steps));
  }

  private Optional<List<Step>> steps(Map<FormControl, Recipe.Parameter> parameters) {
    var steps = new ArrayList<Step>();
    steps.add(Step.navigate(page.stableUrl()));
    parameters.forEach(
        (control, parameter) ->
            control
                .step(Step.Action.FILL, element)
                .ifPresent(step -> steps.add(step.withValue("{" + parameter.name() + "}"))));
    if (steps.size() <= parameters.size()) {
      return Optional.empty();
    }
    Step last = steps.get(steps.size() - 1);
    steps.add(
        Step.of(Step.Action.PRESS_KEY)
            .withLocators(last.locators(), last.fingerprint())
            .withKey("Enter"));
    return Optional.of(steps);
  }
}
