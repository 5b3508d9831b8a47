package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects one site's recipes. A repeated form or link is kept only for its first page. */
final class FoundRecipes {
  private static final int MAX_RECIPES = 100;
  private static final Pattern WITH_PARAMETER = Pattern.compile("[^?&]*\\{[^&]*");

  private final List<Recipe> recipes = new ArrayList<>();
  private final Set<String> routes = new HashSet<>();
  private final Set<String> titles = new HashSet<>();

  /** Adds the page's declared searches, then its forms, then its links. Returns the new recipes. */
  List<Recipe> addPage(SitePage page, Stream<Recipe> described, boolean withLinks) {
    int before = recipes.size();
    var searches = new ArrayList<SearchForm>();
    var others = new ArrayList<GetForm>();
    for (GetForm form : GetForm.allOn(page)) {
      SearchForm.of(form).ifPresentOrElse(searches::add, () -> others.add(form));
    }
    searches.sort(SearchForm.MAIN_FIRST);
    boolean hasMain = false;
    for (Recipe declared :
        Stream.concat(described, DeclaredSearches.searchActions(page)).toList()) {
      hasMain |= addDeclared(declared, searches);
    }
    // A search already seen on an earlier page is site-wide, so a later form may be this page's
    // main search.
    for (SearchForm search : searches) {
      Optional<Recipe> recipe = hasMain ? search.asSecondary() : search.asMain();
      hasMain |= recipe.isPresent() && add(recipe.get(), route(search.url()));
    }
    for (GetForm form : others) {
      LookUpForm.of(form).ifPresent(lookUp -> add(lookUp.recipe(), route(lookUp.url())));
    }
    if (withLinks) {
      Navigation.recipesOn(page).forEach(link -> add(link, route(link)));
    }
    return List.copyOf(recipes.subList(before, recipes.size()));
  }

  /**
   * A declared search keeps its URL, and takes its wordings and steps from the form that submits
   * the same field to the same path. Returns whether the search is new.
   */
  private boolean addDeclared(Recipe declared, List<SearchForm> searches) {
    String url = String.valueOf(declared.fastestPath());
    Optional<SearchForm> form =
        searches.stream()
            .filter(search -> pathAndParameters(search.url()).equals(pathAndParameters(url)))
            .findFirst();
    boolean isNew =
        add(form.flatMap(SearchForm::asMain).orElse(declared).withFastestPath(url), route(url));
    form.filter(search -> isNew).ifPresent(search -> routes.add(route(search.url())));
    return isNew;
  }

  private boolean add(Recipe recipe, String route) {
    String title = recipe.title().toLowerCase(Locale.ROOT);
    // Links are deduplicated by title alone: "History" on a second page is the same task.
    String task = recipe.parameters().isEmpty() ? title : recipe.scope() + title;
    boolean isNew =
        recipes.size() < MAX_RECIPES
            && !titles.contains(task)
            && RecipeRules.check(recipe).isEmpty()
            && routes.add(route);
    if (isNew) {
      titles.add(task);
      recipes.add(recipe);
    }
    return isNew;
  }

  List<Recipe> all() {
    return List.copyOf(recipes);
  }

  /** A key that is equal for recipes with the same URL or, without a URL, the same fields. */
  static String route(Recipe recipe) {
    String path = recipe.fastestPath();
    return path != null
        ? route(path)
        : recipe.steps().stream().map(step -> step.url() + step.locator()).toList().toString();
  }

  /** Ignores the order of the query fields. */
  private static String route(String url) {
    return Stream.of(Template.replaceParameters(url, "{}").split("[?&]"))
        .map(PercentEncoding::decode)
        .sorted()
        .toList()
        .toString();
  }

  private static String pathAndParameters(String path) {
    return path.replaceFirst("\\?.*", "")
        + WITH_PARAMETER.matcher(path).results().map(found -> found.group()).toList();
  }
}
