package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Template;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What has been found on one site. A form or link that every page repeats counts once, where it was
 * first seen.
 */
final class Findings {
  private static final int MAX_RECIPES = 100;
  private static final Pattern WITH_PARAMETER = Pattern.compile("[^?&]*\\{[^&]*");

  private final List<Recipe> recipes = new ArrayList<>();
  private final Set<String> routes = new HashSet<>();
  private final Set<String> titles = new HashSet<>();

  /** The page's forms, then the searches that it declares, then its links. Returns what is new. */
  List<Recipe> take(SitePage page, Stream<Recipe> described, boolean withLinks) {
    int before = recipes.size();
    List<Recipe> forms = Forms.on(page).toList();
    Stream.concat(described, DeclaredSearches.actionsOn(page))
        .map(declared -> withStepsOf(forms, declared))
        .forEach(this::add);
    forms.forEach(this::add);
    if (withLinks) {
      Navigation.recipesOn(page).forEach(this::add);
    }
    return List.copyOf(recipes.subList(before, recipes.size()));
  }

  /**
   * A declared search keeps its URL, and takes its words and steps from the form that sends the
   * same field to the same place.
   */
  private Recipe withStepsOf(List<Recipe> forms, Recipe declared) {
    return forms.stream()
        .filter(
            form ->
                form.wordings().contains(Searches.PLAIN_WORDING)
                    && outline(form).equals(outline(declared)))
        .findFirst()
        .map(
            form -> {
              Recipe joined = form.withFastestPath(declared.fastestPath());
              if (!routes.contains(route(declared)) && !route(form).equals(route(joined))) {
                routes.add(route(form));
              }
              return joined;
            })
        .orElse(declared);
  }

  private void add(Recipe recipe) {
    String title = recipe.title().toLowerCase(Locale.ROOT);
    // A link is known by its words alone: "History" on a second page is not another task.
    String task = recipe.parameters().isEmpty() ? title : recipe.scope() + title;
    if (recipes.size() < MAX_RECIPES
        && !titles.contains(task)
        && RecipeRules.check(recipe).isEmpty()
        && routes.add(route(recipe))) {
      titles.add(task);
      recipes.add(recipe);
    }
  }

  List<Recipe> all() {
    return List.copyOf(recipes);
  }

  /** The same for two recipes that load the same URL, whatever the order of its fields. */
  static String route(Recipe recipe) {
    return Stream.of(Template.blank(String.valueOf(recipe.fastestPath()), "{}").split("[?&]"))
        .map(Links::decode)
        .sorted()
        .toList()
        .toString();
  }

  private static String outline(Recipe recipe) {
    String path = String.valueOf(recipe.fastestPath());
    return path.replaceFirst("\\?.*", "")
        + WITH_PARAMETER.matcher(path).results().map(found -> found.group()).toList();
  }
}
