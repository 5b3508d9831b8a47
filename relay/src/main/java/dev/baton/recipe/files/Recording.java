package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a Chrome DevTools Recorder recording into a recipe. */
final class Recording {
  private static final Set<String> SCRIPT_TYPES = Set.of("waitForExpression", "customStep");
  private static final Set<String> SUPPORTED_TYPES =
      Set.of("navigate", "click", "change", "keyDown", "hover", "waitForElement");

  private final TypedValues typed = new TypedValues();
  private final SubmitDetector submitDetector = new SubmitDetector(typed);
  private final RecordedLocators locators = new RecordedLocators(typed);
  private @Nullable RecordedStep lastIrreversible;

  static boolean isRecording(JsonNode item) {
    return !item.has("site") && item.path("steps").isArray();
  }

  static ImportEntry read(String place, JsonNode json) {
    JsonNode given = json.path("steps");
    List<RecordedStep> all =
        RecordingCleanup.withoutNoOps(
            IntStream.range(0, given.size())
                .mapToObj(i -> RecordedStep.of(i + 1, given.get(i)))
                .toList());
    for (RecordedStep step : all) {
      Optional<String> problem = problemOf(step);
      if (problem.isPresent()) {
        return new ImportEntry.Unusable(place + ", step " + step.number(), problem.get());
      }
    }
    // A recording that began on the new tab page has a first step that is not on the web.
    List<RecordedStep> onSite =
        all.stream()
            .dropWhile(step -> step.is("navigate") && WebUrl.tryParse(step.text("url")).isEmpty())
            .toList();
    if (onSite.isEmpty() || !onSite.get(0).is("navigate")) {
      return new ImportEntry.Unusable(place, "it does not start by navigating to a site");
    }
    return new Recording()
        .toEntry(place, json.path("title").asText(""), RecordingCleanup.toGroups(onSite));
  }

  private static Optional<String> problemOf(RecordedStep step) {
    if (SCRIPT_TYPES.contains(step.type())) {
      return Optional.of(
          "a recipe runs no script: delete this " + step.type() + " step in the Recorder");
    }
    if (!SUPPORTED_TYPES.contains(step.type()) || !step.text("button").matches("|primary")) {
      return Optional.of("a recipe has no such step");
    }
    return needsLocator(step)
            && step.selectors().locators().isEmpty()
            && step.selectors().locatorsByName(false).isEmpty()
        ? Optional.of("the step has no CSS, ARIA or text selector")
        : Optional.empty();
  }

  private static boolean needsLocator(RecordedStep step) {
    return !step.is("navigate") && !step.is("keyDown");
  }

  private ImportEntry toEntry(String place, String title, List<List<RecordedStep>> groups) {
    groups.stream()
        .filter(RecordingCleanup::needsPerson)
        .flatMap(List::stream)
        .forEach(step -> typed.withhold(step.is("change") ? step.text("value") : ""));
    var steps = new ArrayList<Step>();
    for (List<RecordedStep> group : groups) {
      if (RecordingCleanup.needsPerson(group)) {
        boolean signIn = group.stream().filter(RecordedStep::fillsPassword).count() == 1;
        steps.add(
            Step.handoff(
                signIn ? "Sign in" : "Enter what only you know, and send the form", signIn));
        submitDetector.reset();
      } else {
        RecordedStep recorded = group.get(0);
        Step step = toStep(recorded);
        if (needsLocator(recorded) && step.locator().isEmpty()) {
          return new ImportEntry.Unusable(
              place + ", step " + recorded.number(),
              "each of the step's selectors holds a typed value");
        }
        boolean irreversible = submitDetector.isIrreversible(recorded);
        lastIrreversible = irreversible ? recorded : lastIrreversible;
        steps.add(step.withIrreversible(irreversible));
      }
    }
    return ImportEntry.of(
        place, toRecipe(title, groups.stream().flatMap(List::stream).toList(), steps));
  }

  private Recipe toRecipe(String title, List<RecordedStep> recorded, List<Step> steps) {
    RecipeSite site = RecipeSite.of(WebUrl.parse(recorded.get(0).text("url")));
    String wording = typed.toTextTemplate(title).strip();
    Recipe recipe =
        RecordedEnd.addTo(
            Recipe.of(site, Recipe.Source.IMPORTED, wording, typed.parameters(), steps),
            typed,
            recorded,
            lastIrreversible);
    boolean onlySearches =
        recipe.parameters().size() == 1
            && recorded.stream().anyMatch(RecordedStep::fillsSearchBox)
            && recipe.fastestPath() != null;
    return onlySearches && Template.namesIn(wording).isEmpty()
        ? recipe.withWordings(List.of(wording, SearchWording.PLAIN_WORDING))
        : recipe;
  }

  private Step toStep(RecordedStep recorded) {
    return switch (recorded.type()) {
      case "navigate" -> {
        String url = typed.toUrlTemplate(recorded.text("url"));
        yield Step.navigate(
            typed.containsWithheld(url.replaceFirst("^[^/]*//[^/]*", ""))
                ? url.replaceFirst("^([^/]*//[^/?#]*).*", "$1/")
                : url);
      }
      case "change" -> fill(recorded);
      case "keyDown" -> Step.of(Step.Action.PRESS_KEY).withKey(recorded.key().orElseThrow());
      case "click" -> elementStep(Step.Action.CLICK, recorded);
      case "hover" -> elementStep(Step.Action.HOVER, recorded);
      default -> elementStep(Step.Action.WAIT_FOR, recorded);
    };
  }

  /**
   * A field cannot be located by the value that is about to be typed. The locators are kept if all
   * contain the value, since "search" may be typed into {@code #search}.
   */
  private Step fill(RecordedStep change) {
    Step step = elementStep(Step.Action.FILL, change).withValue(typed.add(change));
    List<String> clean = locators.of(change).stream().filter(step.locators()::contains).toList();
    return clean.isEmpty() ? step : step.withLocators(clean, null);
  }

  private Step elementStep(Step.Action action, RecordedStep recorded) {
    String description = typed.toTextTemplate(recorded.selectors().label());
    return Step.of(action)
        .withLocators(locators.of(recorded), null)
        .withDescription(typed.appearsIn(description) ? "" : description);
  }
}
