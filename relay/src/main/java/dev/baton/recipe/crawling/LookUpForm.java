package dev.baton.recipe.crawling;

import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A form that is not a search, such as parcel tracking.
 *
 * @param url the template that the form submits to, even if the recipe cannot use it
 */
record LookUpForm(Recipe recipe, String url) {
  private static final int MAX_PARAMETERS = 8;

  /** Titles the form from its own text, but not with one word: "Show" would match any task. */
  static Optional<LookUpForm> of(GetForm form) {
    List<FormControl> typed = form.textFields();
    String title =
        Stream.of(
                form.element().attr("aria-label"),
                form.heading(),
                form.button().label(),
                form.page().document().title())
            .map(SitePage::cleanLabel)
            .filter(text -> text.contains(" "))
            .findFirst()
            .orElse("");
    if (title.isEmpty()
        || typed.size() > MAX_PARAMETERS
        || typed.stream().anyMatch(control -> control.type().equals("textarea"))) {
      return Optional.empty();
    }
    var names = new ParameterNames();
    var parameters = new LinkedHashMap<FormControl, Recipe.Parameter>();
    var slots = new ArrayList<String>();
    for (FormControl control : typed) {
      String label =
          control.label().isEmpty() ? SitePage.cleanLabel(control.name()) : control.label();
      String name = names.uniqueNameFor(label);
      parameters.put(control, new Recipe.Parameter(name, label));
      slots.add((typed.size() > 1 ? label + " " : "") + "{" + name + "}");
    }
    return form.recipe(title, List.of(title + " " + String.join(", ", slots), title), parameters)
        .map(recipe -> new LookUpForm(recipe, form.url(parameters)));
  }
}
