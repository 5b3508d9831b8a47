package dev.baton.recipe;

import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  private RecipeRules() {}

  /** The first rule that {@code recipe} breaks. */
  public static Optional<Problem> check(Recipe recipe) {
    return Stream.of(checkFields(recipe), checkFastestPath(recipe), checkSteps(recipe))
        .flatMap(problems -> problems)
        .findFirst();
  }

  private static Stream<Problem> checkFields(Recipe recipe) {
    List<String> names = recipe.parameterNames();
    LastPage last = recipe.lastPage();
    return Stream.of(
            problemAt("title", require(!recipe.title().isBlank(), "a title is required")),
            problemAt(
                "title",
                require(
                    recipe.title().length() <= MAX_TITLE, "a title has at most 1,000 characters")),
            problemAt(
                "wordings",
                require(
                    recipe.wordings().size() <= MAX_WORDINGS, "at most 20 wordings are allowed")),
            problemAt(
                "parameters",
                require(names.size() <= MAX_PARAMETERS, "at most 100 parameters are allowed")),
            problemAt(
                "parameters",
                require(
                    names.stream().allMatch(Template.NAME.asMatchPredicate()),
                    "a parameter's name is made of letters, digits and _")),
            problemAt(
                "parameters",
                require(
                    names.stream().distinct().count() == names.size(),
                    "two parameters have one name")),
            problemAt("wordings", checkTexts(recipe, recipe.wordings().stream())),
            problemAt(
                "steps",
                require(
                    !recipe.steps().isEmpty() || recipe.fastestPath() != null,
                    "a step or a fastest_path is required")),
            problemAt(
                "steps",
                require(recipe.steps().size() <= MAX_STEPS, "at most 200 steps are allowed")),
            problemAt(
                "last_page",
                checkTexts(
                    recipe,
                    last == null
                        ? Stream.of()
                        : Stream.of(last.url(), last.title(), last.locator(), last.notUrl()))))
        .flatMap(problems -> problems);
  }

  private static Stream<Problem> checkFastestPath(Recipe recipe) {
    String path = recipe.fastestPath();
    return path == null
        ? Stream.of()
        : problemAt(
            "fastest_path",
            checkUrl(recipe.site(), path)
                .or(() -> checkTexts(recipe, Stream.of(path)))
                .or(
                    () ->
                        require(
                            !recipe.writes(),
                            "a recipe with an irreversible step has no fastest_path")));
  }

  private static Stream<Problem> checkSteps(Recipe recipe) {
    return IntStream.range(0, recipe.steps().size())
        .boxed()
        .flatMap(
            i ->
                problemAt(
                    "step " + (i + 1),
                    checkStep(recipe, recipe.steps().get(i))
                        .or(() -> checkTab(recipe.steps(), i))));
  }

  private static Optional<String> checkTab(List<Step> steps, int index) {
    int tab = steps.get(index).tab();
    return require(
        tab == 0 || (tab > 0 && tab <= steps.stream().limit(index).filter(Step::opensTab).count()),
        "no earlier step opens its tab");
  }

  private static Optional<String> checkStep(Recipe recipe, Step step) {
    Optional<String> own =
        switch (step.action()) {
          case NAVIGATE -> checkUrl(recipe.site(), step.url());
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
              require(
                  !(step.locator() + step.value()).isBlank(), "a locator or a value is required");
          case WAIT_FOR ->
              require(
                  !(step.locator() + step.value() + step.url()).isBlank(),
                  "a locator, a value or a url to wait for is required");
          case READ, HANDOFF -> Optional.empty();
        };
    return own.or(
            () ->
                require(
                    !step.signIn() || step.requiresUserInput(),
                    "only a person's step can be a sign-in"))
        .or(
            () ->
                step.action() == Step.Action.HANDOFF && !step.url().isEmpty()
                    ? checkUrl(recipe.site(), step.url())
                    : Optional.empty())
        .or(
            () ->
                checkTexts(
                    recipe,
                    Stream.concat(Stream.of(step.url(), step.value()), step.locators().stream())));
  }

  private static Optional<String> checkUrl(RecipeSite site, String template) {
    if (!template.regionMatches(true, 0, "http://", 0, 7)
        && !template.regionMatches(true, 0, "https://", 0, 8)) {
      return Optional.of("the URL does not start with http:// or https://");
    }
    if (!FIXED_ORIGIN.matcher(template).lookingAt()) {
      return Optional.of(
          template.contains("{")
              ? "a parameter is in the URL's host"
              : "the URL has no valid host");
    }
    if (CREDENTIALS.matcher(template).lookingAt()) {
      return Optional.of("the URL holds a user name or password");
    }
    Optional<WebUrl> url = WebUrl.tryParse(template);
    return url.isEmpty()
        ? Optional.of("the URL is too long or has no valid host")
        : require(site.covers(url.get()), "the URL leaves the recipe's site");
  }

  private static Optional<String> checkTexts(Recipe recipe, Stream<String> templates) {
    List<String> names = recipe.parameterNames();
    return templates
        .flatMap(
            text ->
                require(text.length() <= MAX_TEXT, "a text has at most 8,192 characters")
                    .or(
                        () ->
                            require(
                                names.containsAll(Template.namesIn(text)),
                                "a {name} is not among the parameters"))
                    .stream())
        .findFirst();
  }

  private static Optional<String> require(boolean condition, String reason) {
    return condition ? Optional.empty() : Optional.of(reason);
  }

  private static Stream<Problem> problemAt(String place, Optional<String> reason) {
    return reason.map(text -> new Problem(place, text)).stream();
  }
}
