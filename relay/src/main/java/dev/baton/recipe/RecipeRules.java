package dev.baton.recipe;

import dev.baton.protocol.ActionDetails;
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
  private static final int MAX_KEY_COUNT = 500;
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
      checkDetails(step, recipe.steps().subList(0, i));
      require(!step.signIn() || step.requiresUserInput(), "only a person's step can be a sign-in");
      step.templates().forEach(this::checkText);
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
      case TYPE ->
          require(
              !(step.value() + step.replaced()).isEmpty()
                  && (step.detailsOrNone().at() == null || step.replaced().isEmpty()),
              "a value or a text to replace is required, and at excludes replace");
      case DRAG ->
          require(
              !step.locator().isBlank()
                  && step.secondLocator().isBlank() == (step.detailsOrNone().by() != null),
              "a locator is required, and either a second element or a distance");
      case SAVE -> require(step.detailsOrNone().format() != null, "a format is required");
      case UPLOAD ->
          require(
              !step.locator().isBlank()
                  && (step.detailsOrNone().fileOf() != null
                      || recipe.parameters().stream()
                          .anyMatch(
                              each -> each.file() && step.value().equals("{" + each.name() + "}"))),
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
      case READ, EXTRACT -> {}
    }
  }

  private void checkDetails(Step step, List<Step> earlier) {
    ActionDetails details = step.detailsOrNone();
    require(
        details.count() == null || (details.count() >= 1 && details.count() <= MAX_KEY_COUNT),
        "a count is from 1 to 500");
    require(details.maxRows() == null || details.maxRows() >= 1, "max_rows is at least 1");
    if (step.second() != null) {
      require(!step.secondLocator().isBlank(), "a second element needs a locator");
      step.second().locators().forEach(this::checkText);
    }
    Long source = details.fileOf();
    require(
        source == null
            || (source >= 1
                && source <= earlier.size()
                && earlier.get(source.intValue() - 1).givesFile()),
        "file_of is the number of an earlier step that saves, extracts or downloads");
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
