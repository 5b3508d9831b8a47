package dev.baton.recipe.learning;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.matching.Wording;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a page's journal into a recipe, without side effects. */
public final class RecipeLearner {
  private static final int MAX_DESCRIPTION_LENGTH = 200;

  private final List<CandidateStep> route;
  private final Parameters parameters;

  /** The clicks whose element depends on the inputs. */
  private final List<CandidateStep> varying = new ArrayList<>();

  private boolean locatesByPosition;

  private RecipeLearner(
      List<Entry> typedBefore, List<Entry> journal, String task, Map<String, String> given) {
    route = new ArrayList<>(Route.of(journal));
    if (route.isEmpty() || WebUrl.tryParse(route.get(0).entry().url()).isEmpty()) {
      throw FailureException.invalid(
          "Nothing has been done on this page since it was opened or last saved. Do the task first.");
    }
    // After a save, the journal starts where the saved work ended, at a URL that can contain that
    // work's values.
    String start = route.get(0).entry().url();
    List<Entry> shown =
        typedBefore.stream()
            .filter(fill -> Spelling.containsPartOf(PercentEncoding.decode(start), fill.value()))
            .toList();
    if (!shown.isEmpty()) {
      var earlier = new JournalValues(Map.of(), shown.stream().map(Entry::value).toList());
      UrlParts clean =
          UrlParts.of(start)
              .filterQuery(field -> earlier.isValueFree(PercentEncoding.decode(field.value())));
      route.set(0, CandidateStep.navigate(clean.toString(), route.get(0).pageInfo()));
    }
    parameters =
        new Parameters(
            Stream.concat(shown.stream(), journal.stream()).toList(), route, task, given);
  }

  /**
   * Fails with {@code invalid_argument} if the journal holds no work, or ends on an error page.
   *
   * @param task the task's text, with any secret masked
   * @param given the values that were used, by the parameter names that the agent chose
   */
  public static Recipe recipeOf(List<Entry> journal, String task, Map<String, String> given) {
    return new RecipeLearner(List.of(), journal, task, given).recipe(task);
  }

  static Recipe recipeOf(RecipeCommand.LearningInput input, Map<String, String> given) {
    Recipe recipe =
        new RecipeLearner(input.typedBefore(), input.journal().entries(), input.task(), given)
            .recipe(input.task());
    LastPage last = recipe.lastPage();
    return last == null ? recipe : recipe.withLastPage(last.withSignedIn(!input.offersSignIn()));
  }

  /** The values typed along the route, in order and without detours. */
  public static List<String> typedValues(List<Entry> journal) {
    return Route.of(journal).stream()
        .filter(candidate -> candidate.type() == ActionType.FILL && !candidate.isToggle())
        .map(candidate -> candidate.entry().value())
        .toList();
  }

  private Recipe recipe(String task) {
    int status = route.get(route.size() - 1).pageInfo().status();
    if (status >= 400) {
      throw FailureException.invalid(
          "The page ended on an error (HTTP " + status + "). Save only work that succeeded.");
    }
    // A value becomes a parameter only if some step uses it.
    Set<String> needed =
        steps(new JournalValues(parameters.values, List.of(), parameters.coincidences)).stream()
            .flatMap(step -> Stream.of(step.url(), step.value(), step.locator()))
            .flatMap(text -> Template.namesIn(text).stream())
            .collect(Collectors.toSet());
    Map<String, String> used = Maps.filterKeys(parameters.values, needed::contains);
    var unused = Maps.filterKeys(parameters.values, name -> !needed.contains(name));
    var values = new JournalValues(used, unused.values(), parameters.coincidences);
    List<Step> steps = steps(values);

    return Recipe.of(
            RecipeSite.of(WebUrl.parse(route.get(0).entry().url())),
            Recipe.Source.LEARNED,
            wordingOf(task, used, unused),
            used.keySet().stream().map(name -> parameter(name, values)).toList(),
            steps)
        .withFastestPath(
            locatesByPosition ? null : RouteEnd.shortcut(route, values, needed).orElse(null))
        .withLastPage(RouteEnd.lastPage(route, varying, values).orElse(null));
  }

  private Recipe.Parameter parameter(String name, JournalValues values) {
    String label = parameters.labels.getOrDefault(name, "");
    return new Recipe.Parameter(name, values.isValueFree(label) ? label : "");
  }

  private String wordingOf(String task, Map<String, String> used, Map<String, String> unused) {
    String wording = Wording.of(task, Maps.filterValues(used, value -> !value.isEmpty()));
    for (String name : parameters.secrets) {
      wording = wording.replaceFirst(UrlParts.MASK, "{" + name + "}");
    }
    wording = wording.replace(UrlParts.MASK, "…");
    // The browser does not mask a secret as short as a PIN.
    wording = parameters.secrets.isEmpty() ? wording : wording.replaceAll("\\b\\d{3,}\\b", "…");
    return new JournalValues(used, unused.values()).redact(wording);
  }

  private List<Step> steps(JournalValues values) {
    varying.clear();
    locatesByPosition = false;
    var steps = new ArrayList<Step>();
    for (CandidateStep candidate : route) {
      boolean followsSearch = steps.stream().anyMatch(step -> step.action() == Step.Action.FILL);
      Step step = stepOf(candidate, values, followsSearch);
      if (step.action() != Step.Action.WAIT_FOR || !(step.value() + step.url()).isEmpty()) {
        steps.add(step);
      }
    }
    return steps;
  }

  private Step stepOf(CandidateStep candidate, JournalValues values, boolean followsFill) {
    Entry entry = candidate.entry();
    return switch (candidate.type()) {
      case NAVIGATE -> Step.navigate(urlTemplateOf(entry.url(), values));
      case CLICK -> click(candidate, values, followsFill);
      case HOVER -> elementStep(Step.Action.HOVER, candidate, values);
      case FILL ->
          elementStep(Step.Action.FILL, candidate, values)
              .withValue(
                  parameters
                      .nameForFill(candidate)
                      .map(name -> "{" + name + "}")
                      .orElse(entry.value()));
      case PRESS_KEY ->
          (entry.asked().isEmpty() && !entry.value().endsWith("Enter")
                  ? Step.of(Step.Action.PRESS_KEY).withIrreversible(candidate.irreversible())
                  : elementStep(Step.Action.PRESS_KEY, candidate, values))
              .withKey(entry.value());
      case READ -> elementStep(Step.Action.READ, candidate, values).withDescription("");
      case WAIT_FOR ->
          Step.of(Step.Action.WAIT_FOR)
              .withValue(values.toTextTemplate(entry.value()).orElse(""))
              .withUrl(values.isValueFree(PercentEncoding.decode(entry.url())) ? entry.url() : "");
      case HANDOFF -> handoff(candidate, values, followsFill);
      case OTHER, RETURN, ACCEPT, DISMISS -> manualStep(candidate, values);
    };
  }

  private static String urlTemplateOf(String url, JournalValues values) {
    String template = values.toUrlTemplate(url).toString();
    if (template.contains(UrlParts.MASK)) {
      throw FailureException.invalid(
          "The work began at an address whose path holds a secret or something that the person typed, which a recipe cannot keep. Begin on another page.");
    }
    return template;
  }

  private Step click(CandidateStep candidate, JournalValues values, boolean followsFill) {
    Step step = elementStep(Step.Action.CLICK, candidate, values);
    Control control = candidate.control();
    boolean isPicked = step.locator().contains("{");
    boolean isResult =
        control != null && control.item() != null && !control.isNavigation() && followsFill;
    if (candidate.changesUrl() && (isPicked || isResult)) {
      varying.add(candidate);
    }
    if (control == null || isPicked || !isResult || candidate.irreversible()) {
      return step;
    }
    locatesByPosition = true;
    return StepLocators.byPosition(step, control)
        .withDescription("The entry at this place in the list");
  }

  /** Fails if the action needs an element and no locator would find that element again. */
  private static Step elementStep(
      Step.Action action, CandidateStep candidate, JournalValues values) {
    Control control = candidate.control();
    Step bare = Step.of(action).withIrreversible(candidate.irreversible());
    Step step = control == null ? bare : StepLocators.addLocators(bare, control, values);
    if (step.locator().isEmpty() && action != Step.Action.READ && action != Step.Action.PRESS_KEY) {
      throw FailureException.invalid(
          "The element of one %s cannot be named in a way that would find it again."
              .formatted(action));
    }
    return step.withDescription(values.toTextTemplate(candidate.name()).orElse(""));
  }

  /** A handoff after a fill is irreversible, because the person is expected to submit the form. */
  private static Step handoff(CandidateStep candidate, JournalValues values, boolean followsFill) {
    if (candidate.signIn()) {
      Step step = Step.handoff("Sign in", true);
      Control opener = candidate.control();
      return opener == null ? step : StepLocators.addLocators(step, opener, values);
    }
    String reason =
        values
            .toTextTemplate(candidate.entry().value())
            .filter(text -> !text.isBlank())
            .orElse("Do your part on this page");
    return Step.handoff(Ascii.truncate(reason, MAX_DESCRIPTION_LENGTH, "…"), false)
        .withIrreversible(followsFill);
  }

  private static Step manualStep(CandidateStep candidate, JournalValues values) {
    String name = values.toTextTemplate(candidate.name()).orElse("");
    String what =
        name.isEmpty()
            ? "Do what a recipe cannot, such as an upload or a drag"
            : "Use “" + name + "”";
    return Step.handoff(what, false).withIrreversible(candidate.irreversible());
  }
}
