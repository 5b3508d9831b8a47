package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Searches;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Turns a Chrome DevTools Recorder recording into a recipe. A recording does not say which requests
 * a step caused, so whatever sends a form that is not a search is taken to be irreversible.
 */
final class Recording {
  private static final Set<String> SCRIPTS = Set.of("waitForExpression", "customStep");
  private static final Set<String> IDLE =
      Set.of("setViewport", "scroll", "keyUp", "close", "emulateNetworkConditions");
  private static final Set<String> KNOWN =
      Set.of("navigate", "click", "change", "keyDown", "hover", "waitForElement");
  private static final Pattern SUBMITS =
      Pattern.compile(
          "(?i)\\b(?:submit|save|create|post|add|update|apply|checkout|book|register|sign up)\\b");

  private final TypedValues typed = new TypedValues();
  private final List<Step> steps = new ArrayList<>();
  private boolean formIsFilled;

  static boolean isRecording(JsonNode item) {
    return !item.has("site") && item.path("steps").isArray();
  }

  static Entry read(String place, JsonNode json) {
    JsonNode given = json.path("steps");
    List<RecordedStep> all =
        IntStream.range(0, given.size())
            .mapToObj(i -> new RecordedStep(i + 1, given.get(i)))
            .filter(step -> !IDLE.contains(step.type()))
            .toList();
    for (RecordedStep step : all) {
      Optional<String> flaw = flawOf(step);
      if (flaw.isPresent()) {
        return new Entry.Unusable(place + ", step " + step.number(), flaw.get());
      }
    }
    // A recording that began on the new tab page has a first step that is not on the web.
    List<RecordedStep> onSite =
        all.stream()
            .dropWhile(step -> step.is("navigate") && WebUrl.tryParse(step.text("url")).isEmpty())
            .toList();
    if (onSite.isEmpty() || !onSite.get(0).is("navigate")) {
      return new Entry.Unusable(place, "it does not start by navigating to a site");
    }
    return Entry.of(
        place, new Recording().toRecipe(json.path("title").asText(""), Tidying.of(onSite)));
  }

  private static Optional<String> flawOf(RecordedStep step) {
    if (SCRIPTS.contains(step.type())) {
      return Optional.of(
          "a recipe runs no script: delete this " + step.type() + " step in the Recorder");
    }
    if (!KNOWN.contains(step.type()) || !step.text("button").matches("|primary")) {
      return Optional.of("a recipe has no such step");
    }
    return !step.is("navigate") && !step.is("keyDown") && step.selectors().locators().isEmpty()
        ? Optional.of("the step has no CSS, role or text selector")
        : Optional.empty();
  }

  private Recipe toRecipe(String title, List<List<RecordedStep>> groups) {
    groups.stream()
        .filter(Tidying::isPersons)
        .flatMap(List::stream)
        .forEach(step -> typed.withhold(step.is("change") ? step.text("value") : ""));
    for (List<RecordedStep> group : groups) {
      if (Tidying.isPersons(group)) {
        boolean signIn = group.stream().filter(RecordedStep::fillsPassword).count() == 1;
        steps.add(
            Step.handoff(
                signIn ? "Sign in" : "Enter what only you know, and send the form", signIn));
        formIsFilled = false;
      } else {
        steps.add(toStep(group.get(0)));
      }
    }
    RecipeSite site = RecipeSite.of(WebUrl.parse(groups.get(0).get(0).text("url")));
    String wording = typed.inText(title).strip();
    Recipe recipe = Recipe.of(site, Recipe.Source.IMPORTED, wording, typed.parameters(), steps);
    List<RecordedStep> flat = groups.stream().flatMap(List::stream).toList();
    boolean onlySearches =
        recipe.parameters().size() == 1
            && flat.stream().anyMatch(RecordedStep::fillsSearchBox)
            && fastestPath(recipe, flat).isPresent();
    return recipe
        .withFastestPath(fastestPath(recipe, flat).orElse(null))
        .withWordings(
            onlySearches && Template.namesIn(wording).isEmpty()
                ? List.of(wording, Searches.PLAIN_WORDING)
                : List.of(wording));
  }

  /** The URL that a read-only recording ends on, if every parameter shows up in it. */
  private Optional<String> fastestPath(Recipe recipe, List<RecordedStep> recorded) {
    return recorded
        .get(recorded.size() - 1)
        .destination()
        .filter(url -> WebUrl.tryParse(url).filter(recipe.site()::covers).isPresent())
        .map(typed::inUrl)
        .filter(
            path ->
                Template.namesIn(path).size() == recipe.parameters().size()
                    && !typed.echoesWithheld(path)
                    && !Cues.looksLikeToken(path))
        .filter(
            path ->
                recipe.steps().stream()
                    .noneMatch(step -> step.irreversible() || step.requiresUserInput()));
  }

  private Step toStep(RecordedStep recorded) {
    return switch (recorded.type()) {
      case "navigate" -> {
        formIsFilled = false;
        String url = typed.inUrl(recorded.text("url"));
        yield Step.navigate(
            typed.echoesWithheld(url.replaceFirst("^[^/]*//[^/]*", ""))
                ? url.replaceFirst("^([^/]*//[^/?#]*).*", "$1/")
                : url);
      }
      case "change" -> {
        formIsFilled |= !recorded.fillsSearchBox();
        yield on(Step.Action.FILL, recorded).withValue(typed.add(recorded));
      }
      case "keyDown" ->
          Step.of(Step.Action.PRESS_KEY)
              .withKey(recorded.key().orElseThrow())
              .withIrreversible(recorded.presses("Enter") && sends(recorded));
      case "click" -> {
        String words = recorded.selectors().label() + " " + recorded.selectors().name();
        boolean searches = !formIsFilled && Searches.isBox("", words);
        yield on(Step.Action.CLICK, recorded)
            .withIrreversible(
                sends(recorded)
                    || Cues.readsIrreversible(words)
                    || (!searches
                        && recorded.destination().isEmpty()
                        && SUBMITS.matcher(Cues.words(recorded.selectors().label())).find()));
      }
      case "hover" -> on(Step.Action.HOVER, recorded);
      default -> on(Step.Action.WAIT_FOR, recorded);
    };
  }

  /**
   * After a fill, any click or Enter may send the form, unless the values then show in the URL's
   * query.
   */
  private boolean sends(RecordedStep recorded) {
    boolean byGet =
        recorded
            .destination()
            .map(url -> typed.inUrl(url).replaceFirst("[^?]*", ""))
            .filter(query -> Template.namesIn(query).size() == typed.parameters().size())
            .isPresent();
    boolean sends = formIsFilled && !byGet;
    formIsFilled &= recorded.destination().isEmpty();
    return sends;
  }

  private Step on(Step.Action action, RecordedStep recorded) {
    List<String> locators =
        recorded.selectors().locators().stream()
            .filter(
                locator ->
                    !(locator.startsWith("text=")
                            || locator.startsWith("role=")
                            || locator.contains("href"))
                        || !typed.echoesWithheld(locator))
            .map(typed::inLocator)
            .sorted(Comparator.comparing(locator -> Template.namesIn(locator).isEmpty()))
            .toList();
    return Step.of(action)
        .withLocators(locators, null)
        .withDescription(typed.inText(recorded.selectors().label()));
  }
}
