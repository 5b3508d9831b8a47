package dev.baton.recipe;

import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates a recipe before it is stored, and again before it is served. */
public final class RecipeRules {
  private static final int MAX_STEPS = 200;
  private static final int MAX_PARAMETERS = 100;
  public static final int MAX_WORDINGS = 20;
  private static final int MAX_TITLE = 1000;
  private static final int MAX_TEXT = WebUrl.MAX_BYTES;

  /** Scheme and authority, spelled so that every URL parser ends them at the same place. */
  private static final Pattern FIXED_ORIGIN =
      Pattern.compile("(?i)https?://[^/\\\\?#{}\\s]+(?:[/?#]|$)");

  private static final Pattern CREDENTIALS = Pattern.compile("[^/]*//[^/?#]*@");

  /**
   * A rule violation. It never quotes the recipe, so that equal reasons can be counted together.
   *
   * @param place such as {@code step 2}
   */
  public record Problem(String place, String reason) {
    @Override
    public String toString() {
      return place + ": " + reason;
    }
  }

  private final Recipe recipe;
  private final Set<String> names;

  /** The part of the recipe that is being checked. */
  private String place = "";

  private @Nullable Problem firstProblem;

  private RecipeRules(Recipe recipe) {
    this.recipe = recipe;
    this.names = Set.copyOf(recipe.parameterNames());
  }

  /** The first rule that {@code recipe} breaks. */
  public static Optional<Problem> check(Recipe recipe) {
    var rules = new RecipeRules(recipe);
    rules.checkFields();
    rules.checkSteps();
    return Optional.ofNullable(rules.firstProblem);
  }

  private void checkFields() {
    place = "title";
    require(!recipe.title().isBlank(), "a title is required");
    require(recipe.title().length() <= MAX_TITLE, "a title has at most 1,000 characters");
    place = "wordings";
    require(recipe.wordings().size() <= MAX_WORDINGS, "at most 20 wordings are allowed");
    place = "parameters";
    require(recipe.parameters().size() <= MAX_PARAMETERS, "at most 100 parameters are allowed");
    require(
        names.stream().allMatch(Template::isName),
        "a parameter's name is made of letters, digits and _");
    require(names.size() == recipe.parameters().size(), "two parameters have one name");
    place = "wordings";
    recipe.wordings().forEach(this::checkText);
    place = "steps";
    String path = recipe.fastestPath();
    require(!recipe.steps().isEmpty() || path != null, "a step or a fastest_path is required");
    require(recipe.steps().size() <= MAX_STEPS, "at most 200 steps are allowed");
    if (recipe.lastPage() != null) {
      place = "last_page";
      LastPage last = recipe.lastPage();
      List.of(last.url(), last.title(), last.locator(), last.notUrl()).forEach(this::checkText);
    }
    if (path != null) {
      place = "fastest_path";
      checkUrl(path);
      checkText(path);
      require(!recipe.writes(), "a recipe with an irreversible step has no fastest_path");
    }
  }

  private void checkSteps() {
    int openedTabs = 0;
    for (int i = 0; i < recipe.steps().size() && firstProblem == null; i++) {
      place = "step " + (i + 1);
      Step step = recipe.steps().get(i);
      checkAction(step);
      require(!step.signIn() || step.requiresUserInput(), "only a person's step can be a sign-in");
      checkText(step.url());
      checkText(step.value());
      step.locators().forEach(this::checkText);
      require(step.tab() >= 0 && step.tab() <= openedTabs, "no earlier step opens its tab");
      openedTabs += step.opensTab() ? 1 : 0;
    }
  }

  private void checkAction(Step step) {
    switch (step.action()) {
      case NAVIGATE -> checkUrl(step.url());
      case CLICK, DOUBLE_CLICK, RIGHT_CLICK, FILL, HOVER ->
          require(!step.locator().isBlank(), "a locator is required");
      case PRESS_KEY -> require(!step.key().isBlank(), "a key is required");
      case UPLOAD ->
          require(
              !step.locator().isBlank()
                  && recipe.parameters().stream()
                      .anyMatch(
                          each -> each.file() && step.value().equals("{" + each.name() + "}")),
              "a locator is required, and a file parameter as the value");
      case WAIT_GONE ->
          require(!(step.locator() + step.value()).isBlank(), "a locator or a value is required");
      case WAIT_FOR ->
          require(
              !(step.locator() + step.value() + step.url()).isBlank(),
              "a locator, a value or a url to wait for is required");
      case HANDOFF -> {
        if (!step.url().isEmpty()) {
          checkUrl(step.url());
        }
      }
      case READ -> {}
    }
  }

  private void checkUrl(String template) {
    require(
        template.matches("(?is)https?://.*"), "the URL does not start with http:// or https://");
    require(
        FIXED_ORIGIN.matcher(template).lookingAt(),
        template.contains("{") ? "a parameter is in the URL's host" : "the URL has no valid host");
    require(!CREDENTIALS.matcher(template).lookingAt(), "the URL holds a user name or password");
    Optional<WebUrl> url = WebUrl.tryParse(template);
    require(url.isPresent(), "the URL is too long or has no valid host");
    require(url.filter(recipe.site()::covers).isPresent(), "the URL leaves the recipe's site");
  }

  private void checkText(String template) {
    require(template.length() <= MAX_TEXT, "a text has at most 8,192 characters");
    require(names.containsAll(Template.namesIn(template)), "a {name} is not among the parameters");
  }

  private void require(boolean condition, String reason) {
    if (!condition && firstProblem == null) {
      firstProblem = new Problem(place, reason);
    }
  }
}
