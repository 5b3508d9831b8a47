package dev.baton.recipe.crawling;

import static java.util.stream.Collectors.joining;

import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Classifies a page's GET forms as searches or other lookups. The crawler never submits a form. */
record Forms(List<GetForm> all) {
  private static final int MAX_FORMS = 20;
  private static final int MAX_PARAMETERS = 8;

  /** The recipe of a form that is not a search, and the URL that the form submits to. */
  record LookUp(Recipe recipe, String url) {}

  static Forms of(SitePage page) {
    return new Forms(
        page.document().select("form").forms().stream()
            .limit(MAX_FORMS)
            .flatMap(form -> GetForm.read(page, form).stream())
            .toList());
  }

  /** The likeliest to be the page's main search comes first. */
  List<SearchForm> searches() {
    return all.stream()
        .flatMap(form -> SearchForm.of(form).stream())
        .sorted(SearchForm.MAIN_FIRST)
        .toList();
  }

  Stream<LookUp> lookUps() {
    return all.stream()
        .filter(form -> SearchForm.of(form).isEmpty())
        .flatMap(form -> lookUp(form).stream());
  }

  /**
   * Titles a form that is not a search, such as parcel tracking, from its own text. A single word
   * such as "Show" is rejected, because it would match any task.
   */
  private static Optional<LookUp> lookUp(GetForm form) {
    List<FormControl> typed = form.textFields();
    Optional<String> title =
        Stream.of(
                form.element().attr("aria-label"),
                form.heading(),
                form.buttonLabel(),
                form.page().document().title())
            .map(SitePage::cleanLabel)
            .filter(text -> text.contains(" "))
            .findFirst();
    if (title.isEmpty()
        || typed.size() > MAX_PARAMETERS
        || typed.stream().anyMatch(control -> control.type().equals("textarea"))) {
      return Optional.empty();
    }
    var names = new ParameterNames();
    var parameters = new LinkedHashMap<FormControl, Recipe.Parameter>();
    for (FormControl control : typed) {
      String label =
          control.label().isEmpty() ? SitePage.cleanLabel(control.name()) : control.label();
      parameters.put(control, new Recipe.Parameter(names.uniqueNameFor(label), label));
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
    return form.recipe(title.get(), parameters)
        .map(recipe -> recipe.withWordings(List.of(title.get() + " " + slots, title.get())))
        .map(recipe -> new LookUp(recipe, form.url(parameters)));
  }
}
