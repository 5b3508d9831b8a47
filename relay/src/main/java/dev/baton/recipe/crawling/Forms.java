package dev.baton.recipe.crawling;

import static java.util.stream.Collectors.joining;

import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jsoup.nodes.TextNode;

/** The recipes in a page's GET forms. A form is read, never sent. */
final class Forms {
  private static final int MAX_FORMS = 20;
  private static final int MAX_CONTROLS = 100;
  private static final int MAX_PARAMETERS = 8;
  private static final Pattern SEARCH_SUBJECT =
      Pattern.compile(
          "(?i)(?:search|find)(?: for| in)?(?: the| our| all)? (?!here$|for$|this site$|site$)(.+)");

  private Forms() {}

  static Stream<Recipe> on(SitePage page) {
    return page.document().select("form").forms().stream()
        .limit(MAX_FORMS)
        .flatMap(form -> read(page, form).stream());
  }

  private static Optional<Recipe> read(SitePage page, FormElement form) {
    List<Control> controls =
        Stream.concat(
                form.select("input, select, textarea, button").stream(), form.elements().stream())
            .distinct()
            .filter(element -> !element.hasAttr("disabled"))
            .limit(MAX_CONTROLS)
            .map(Control::new)
            .toList();
    List<Control> typed = controls.stream().filter(Control::isTypedInto).toList();
    String button =
        controls.stream()
            .filter(control -> control.type().equals("submit"))
            .map(Control::label)
            .findFirst()
            .orElse("");
    Optional<WebUrl> action =
        (form.attr("action").isBlank()
                ? Optional.of(page.url())
                : page.resolve(form.attr("action")))
            .filter(url -> !Links.acts(url, button));
    if (form.attr("method").matches("(?i)\\s*(?:post|dialog)\\s*")
        || action.isEmpty()
        || typed.isEmpty()
        || controls.stream().anyMatch(control -> control.isPersonal() || presetActs(control))) {
      return Optional.empty();
    }
    Optional<Control> box =
        typed.stream()
            .filter(Control::isSearchBox)
            .findFirst()
            .or(
                () ->
                    typed.size() == 1
                            && Searches.isBox(
                                "", form.attr("role") + " " + action.get().target() + " " + button)
                        ? Optional.of(typed.get(0))
                        : Optional.empty());
    return box.isPresent()
        ? Optional.of(search(page, form, action.get(), controls, box.get()))
        : lookUp(page, form, action.get(), controls, typed, button);
  }

  /** As in {@code <input type=hidden name=action value=delete>}. */
  private static boolean presetActs(Control control) {
    return control.type().equals("hidden")
        && Cues.readsIrreversible(control.element().attr("value"));
  }

  private static Recipe search(
      SitePage page, Element form, WebUrl action, List<Control> controls, Control box) {
    Optional<String> subject =
        Stream.of(
                box.label(),
                SitePage.label(box.element().attr("placeholder")),
                SitePage.label(form.attr("aria-label")))
            .map(SEARCH_SUBJECT::matcher)
            .filter(Matcher::matches)
            .map(found -> found.group(1))
            .findFirst()
            .or(
                () ->
                    page.scope().depth() == 0
                        ? Optional.empty()
                        : Optional.of(
                            SitePage.label(
                                Cues.words(
                                    Links.decode(page.url().target().replaceFirst("\\?.*", ""))))));
    return recipe(
            page,
            form,
            action,
            controls,
            Searches.title(subject.orElse(page.site().name())),
            Map.of(box, Searches.PARAMETER))
        .withWordings(
            Stream.concat(
                    Stream.of(Searches.PLAIN_WORDING), subject.map(Searches::wording).stream())
                .toList());
  }

  /**
   * A form that is no search, such as one that tracks a parcel, is named after its own words. A
   * lone word such as "Show" is no name: it would fit any task.
   */
  private static Optional<Recipe> lookUp(
      SitePage page,
      Element form,
      WebUrl action,
      List<Control> controls,
      List<Control> typed,
      String button) {
    Optional<String> title =
        Stream.of(
                form.attr("aria-label"),
                form.select("legend, h1, h2, h3").stream()
                    .flatMap(heading -> heading.nodeStream(TextNode.class))
                    .filter(text -> !text.isBlank())
                    .map(TextNode::text)
                    .findFirst()
                    .orElse(""),
                button,
                page.document().title())
            .map(SitePage::label)
            .filter(text -> text.contains(" "))
            .findFirst();
    if (title.isEmpty()
        || typed.size() > MAX_PARAMETERS
        || typed.stream().anyMatch(control -> control.type().equals("textarea"))) {
      return Optional.empty();
    }
    var names = new ParameterNames();
    var parameters = new LinkedHashMap<Control, Recipe.Parameter>();
    for (Control control : typed) {
      String label = control.label().isEmpty() ? SitePage.label(control.name()) : control.label();
      parameters.put(control, new Recipe.Parameter(names.after(label), label));
    }
    String slots =
        parameters.values().stream()
            .map(
                parameter ->
                    (parameters.size() > 1 ? parameter.description() + " " : "")
                        + "{"
                        + parameter.name()
                        + "}")
            .collect(joining(", "));
    return Optional.of(
        recipe(page, form, action, controls, title.get(), parameters)
            .withWordings(List.of(title.get() + " " + slots, title.get())));
  }

  private static Recipe recipe(
      SitePage page,
      Element form,
      WebUrl action,
      List<Control> controls,
      String title,
      Map<Control, Recipe.Parameter> parameters) {
    var fields = new ArrayList<String>();
    var fills = new ArrayList<Step>();
    for (Control control : controls) {
      Recipe.Parameter parameter = parameters.get(control);
      if (parameter != null) {
        String slot = "{" + parameter.name() + "}";
        fields.add(Template.encode(control.name()) + "=" + slot);
        control.step(Step.Action.FILL, form).ifPresent(step -> fills.add(step.withValue(slot)));
      } else {
        control
            .presetValue()
            .filter(
                value ->
                    !control.name().isEmpty()
                        && !value.isEmpty()
                        && !Cues.isPassing(control.name(), value))
            .ifPresent(
                value ->
                    fields.add(Template.encode(control.name()) + "=" + Template.encode(value)));
      }
    }
    // A browser replaces the action's query with the form's fields.
    String path = Links.lasting(action).replaceFirst("[?#].*", "") + "?" + String.join("&", fields);
    return page.recipe(
        title,
        List.copyOf(parameters.values()),
        path,
        fills.size() == parameters.size() ? steps(page, fills) : List.of(Step.navigate(path)));
  }

  private static List<Step> steps(SitePage page, List<Step> fills) {
    Step last = fills.get(fills.size() - 1);
    var steps = new ArrayList<Step>();
    steps.add(Step.navigate(Links.lasting(page.url())));
    steps.addAll(fills);
    steps.add(
        Step.of(Step.Action.PRESS_KEY)
            .withLocators(last.locators(), last.fingerprint())
            .withKey("Enter"));
    return steps;
  }
}
