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

/**
 * A read-only GET form, and the request that a browser would send for it on Enter.
 *
 * @param button the button that Enter presses, or a blank one
 */
record GetForm(
    SitePage page, Element element, WebUrl action, List<FormControl> controls, FormControl button) {
  private static final int MAX_FORMS = 20;
  private static final int MAX_CONTROLS = 100;

  /** Leaves out a form that has no text field, submits to another site or may change something. */
  static List<GetForm> allOn(SitePage page) {
    return page.document().select("form").forms().stream()
        .limit(MAX_FORMS)
        .flatMap(form -> read(page, form).stream())
        .filter(form -> !form.textFields().isEmpty() && !form.mayWrite())
        .toList();
  }

  private static Optional<GetForm> read(SitePage page, FormElement form) {
    List<FormControl> controls =
        Stream.concat(
                form.select("input, select, textarea, button").stream(), form.elements().stream())
            .distinct()
            .filter(element -> !element.hasAttr("disabled"))
            .limit(MAX_CONTROLS)
            .map(FormControl::new)
            .toList();
    var blank = new FormControl(new Element("button"));
    FormControl button = controls.stream().filter(FormControl::submits).findFirst().orElse(blank);
    String action = effectiveAttribute("action", form, button);
    return (action.isBlank() ? Optional.of(page.url()) : page.resolve(action))
        .map(url -> new GetForm(page, form, url, controls, button));
  }

  /** The button may override the form's action and method. */
  private static String effectiveAttribute(String name, Element form, FormControl button) {
    String own = button.element().attr("form" + name);
    return own.isBlank() ? form.attr(name) : own;
  }

  List<FormControl> textFields() {
    return controls.stream().filter(FormControl::isTextField).toList();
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
    return effectiveAttribute("method", element, button).matches("(?i)\\s*(?:post|dialog)\\s*")
        || Links.mayWrite(action, button.label())
        || controls.stream().anyMatch(FormControl::isSensitive)
        || controls.stream()
            .filter(control -> control.type().equals("hidden") || control.equals(button))
            .anyMatch(control -> TextHeuristics.readsIrreversible(control.presetValue()));
  }

  /** The URL template that the form submits to, without session-specific fields. */
  String url(Map<FormControl, Recipe.Parameter> parameters) {
    var fields = new ArrayList<String>();
    for (FormControl control : controls) {
      Recipe.Parameter parameter = parameters.get(control);
      String name = Template.encode(control.name());
      if (parameter != null) {
        fields.add(name + "={" + parameter.name() + "}");
      } else if (isSent(control) && page.isStable().test(control.presetValue())) {
        fields.add(
            control.type().equals("image")
                ? name + ".x=0&" + name + ".y=0"
                : name + "=" + Template.encode(control.presetValue()));
      }
    }
    // A browser replaces the action's query with the form's fields.
    return Links.stableUrl(action, StableValues.WITHOUT_REFETCH).replaceFirst("[?#].*", "")
        + "?"
        + String.join("&", fields);
  }

  private boolean isSent(FormControl control) {
    return !control.name().isEmpty()
        && !TextHeuristics.isSessionFieldName(control.name())
        && (control.submits() ? control.equals(button) : !control.presetValue().isEmpty());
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
                        : !isSent(control) || page.isStable().test(control.presetValue()));
  }

  /** Empty if neither the URL nor the fields' locators are reliable. */
  Optional<Recipe> recipe(
      String title, List<String> wordings, Map<FormControl, Recipe.Parameter> parameters) {
    Recipe byUrl = page.recipe(title, wordings, List.copyOf(parameters.values()), url(parameters));
    var steps = new ArrayList<>(List.of(Step.navigate(page.stableUrl())));
    for (var field : parameters.entrySet()) {
      Step fill = field.getKey().fillStep(element);
      if (fill.locators().isEmpty()) {
        return urlWorks(parameters) ? Optional.of(byUrl) : Optional.empty();
      }
      steps.add(fill.withValue("{" + field.getValue().name() + "}"));
    }
    Step last = steps.get(steps.size() - 1);
    steps.add(
        Step.of(Step.Action.PRESS_KEY)
            .withLocators(last.locators(), last.fingerprint())
            .withKey("Enter"));
    Recipe recipe = byUrl.withSteps(steps);
    return Optional.of(urlWorks(parameters) ? recipe : recipe.withFastestPath(null));
  }
}
