package dev.baton.recipe.learning;

import com.google.common.collect.Maps;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.StepBuilder.Built;
import dev.baton.recipe.matching.Wording;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a {@link Lesson} into a recipe, without side effects. */
public final class RecipeLearner {
  private final Lesson lesson;
  private final TaskText task;
  private final List<CandidateStep> route;
  private final Parameters parameters;

  /** The values that some step uses, by parameter name. */
  private final Map<String, String> used;

  private final List<String> unused;
  private final JournalValues values;
  private final List<Built> built;

  private RecipeLearner(Lesson lesson, List<CandidateStep> route, List<Entry> typed) {
    this.lesson = lesson;
    this.route = route;
    parameters = new Parameters(lesson, route, typed);
    task = new TaskText(lesson.task());
    var all = parameters.toJournalValues(parameters.values, List.of());
    Set<String> needed =
        StepBuilder.build(route, parameters, all, task).stream()
            .map(Built::step)
            .flatMap(step -> step.templates().stream())
            .flatMap(text -> Template.namesIn(text).stream())
            .collect(Collectors.toSet());
    used = Maps.filterKeys(parameters.values, needed::contains);
    unused =
        List.copyOf(Maps.filterKeys(parameters.values, name -> !needed.contains(name)).values());
    values = parameters.toJournalValues(used, unused);
    built = StepBuilder.build(route, parameters, values, task);
  }

  /** Fails with {@code invalid_argument} if the lesson cannot become a recipe, and says why. */
  public static Learned learn(Lesson lesson) {
    Route whole = Route.of(lesson.journal(), lesson.source() != Recipe.Source.IMPORTED);
    List<CandidateStep> route = new ArrayList<>(whole.steps());
    if (route.isEmpty() || WebUrl.tryParse(route.get(0).entry().url()).isEmpty()) {
      throw FailureException.invalid(
          "Nothing has been done on this page since it was opened or last saved. Do the task first.");
    }
    // An agent that saw the answer in a snapshot has no read in its journal.
    if (lesson.source() == Recipe.Source.LEARNED
        && new TaskText(lesson.task()).isQuestion()
        && route.stream()
            .noneMatch(
                step ->
                    step.isRead() || step.makesFile() || step.irreversible() || step.downloads())) {
      route.add(route.get(route.size() - 1).readOfItsPage());
    }
    List<Entry> typed =
        Stream.concat(cleanStart(route, lesson.typedBefore()).stream(), lesson.journal().stream())
            .toList();
    var learner = new RecipeLearner(lesson, route, typed);
    var numbers = new IdentityHashMap<CandidateStep, Integer>();
    learner.built.forEach(each -> numbers.put(each.candidate(), numbers.size() + 1));
    if (!lesson.skip().isEmpty()) {
      learner = new RecipeLearner(lesson, learner.withoutSkipped(numbers), typed);
    }
    return learner.result(numbers, whole.leftOut());
  }

  /** The task with a parameter for each value. Empty if what is left may hold another value. */
  public static Optional<String> valueFreeWording(String task, Map<String, String> values) {
    Map<String, String> named =
        Maps.filterValues(values, value -> !value.isBlank() && Spelling.isNamedIn(task, value));
    String wording = Wording.of(task, named);
    String rest = Template.replaceParameters(wording, " ");
    return Optional.of(wording)
        .filter(text -> Template.namesIn(task).isEmpty() && !Wording.namesValue(text))
        .filter(text -> new JournalValues(values, List.of()).isValueFree(rest));
  }

  /** The values typed along the route, in order and without detours. */
  public static List<String> typedValues(List<Entry> journal) {
    return Route.of(journal, true).steps().stream()
        .filter(candidate -> candidate.entersText() && !candidate.isToggle())
        .map(CandidateStep::value)
        .toList();
  }

  /**
   * After a save, the journal starts where the saved work ended, at a URL that can contain that
   * work's values. Removes them from its query, and returns the fills that the URL shows.
   */
  private static List<Entry> cleanStart(List<CandidateStep> route, List<Entry> typedBefore) {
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
      route.set(0, route.get(0).asNavigation(clean.toString(), route.get(0).pageInfo()));
    }
    return shown;
  }

  /**
   * If the skipped steps were the start or other work, a navigation to the next step's page takes
   * the place and the number of the last of them. A skipped detour needs none.
   */
  private List<CandidateStep> withoutSkipped(Map<CandidateStep, Integer> numbers) {
    if (lesson.skip().stream().anyMatch(number -> number < 1 || number > built.size())) {
      throw FailureException.invalid("skip takes step numbers from 1 to " + built.size() + ".");
    }
    var kept = new ArrayList<CandidateStep>();
    boolean skipsWork = false;
    for (int number = 1; number <= built.size(); number++) {
      CandidateStep candidate = built.get(number - 1).candidate();
      if (lesson.skip().contains(number)) {
        skipsWork |= candidate.irreversible() || candidate.type() == ActionType.NAVIGATE;
        continue;
      }
      if (kept.isEmpty()
          ? candidate.type() != ActionType.NAVIGATE
          : skipsWork && !candidate.canFollow(kept.get(kept.size() - 1))) {
        kept.add(candidate.navigationToItsPage());
        numbers.put(kept.get(kept.size() - 1), number - 1);
      }
      kept.add(candidate);
      skipsWork = false;
    }
    if (kept.isEmpty()) {
      throw FailureException.invalid("skip leaves no step.");
    }
    return kept;
  }

  private Learned result(Map<CandidateStep, Integer> numbers, List<CandidateStep> leftOut) {
    int status = route.get(route.size() - 1).pageInfo().status();
    if (status >= 400) {
      throw FailureException.invalid(
          "The page ended on an error (HTTP " + status + "). Save only work that succeeded.");
    }
    var review = new StepReview(built, numbers);
    review.requireOpenedTabs();
    var warnings = new ArrayList<>(review.warnings(leftOut));
    List<Step> steps = built.stream().map(Built::step).toList();
    boolean writes = steps.stream().anyMatch(Step::irreversible);
    List<String> wordings = wordings(warnings);
    RecipeSite site = RecipeSite.of(WebUrl.parse(route.get(0).entry().url()));
    List<Recipe.Parameter> inputs =
        used.keySet().stream().map(name -> parameters.describe(name, values, writes)).toList();
    Recipe recipe =
        Recipe.of(site, lesson.source(), wordings.get(0), inputs, steps)
            .withWordings(wordings)
            .withFastestPath(RouteEnd.shortcut(built, values, used.keySet()).orElse(null))
            .withLastPage(RouteEnd.lastPage(built, values, parameters.hasChoices()).orElse(null));
    if (unused.stream().anyMatch(each -> lesson.given().containsValue(each) || task.names(each))) {
      warnings.add(
          "No step uses one of the task's values, so every run does the same whatever that value is.");
    }
    return new Learned(recipe, review.steps(), warnings);
  }

  /** Another wording must have the title's parameters. Otherwise it may hold some other value. */
  private List<String> wordings(List<String> warnings) {
    List<String> all = lesson.wordings().stream().map(this::wordingOf).toList();
    var kept = new ArrayList<>(all.subList(0, 1));
    for (int i = 1; i < all.size(); i++) {
      List<String> names = Template.namesIn(all.get(i));
      if (names.containsAll(Template.namesIn(all.get(0))) && !all.get(i).isBlank()) {
        kept.add(all.get(i));
      } else {
        warnings.add("Wording " + i + " is left out: it lacks a value of the task, or its {name}.");
      }
    }
    return kept.stream().distinct().toList();
  }

  private String wordingOf(String phrase) {
    // Braces stay only around the name of a parameter.
    var slots = Maps.toMap(Template.namesIn(phrase), name -> used.getOrDefault(name, name));
    String text = Template.fillText(phrase, Maps.filterValues(slots, value -> !value.isEmpty()));
    var named = Maps.filterValues(used, each -> !each.isEmpty() && Spelling.isNamedIn(text, each));
    String wording = Wording.of(text, named);
    for (String name : parameters.secrets) {
      wording = wording.replaceFirst(UrlParts.MASK, "{" + name + "}");
    }
    wording = wording.replace(UrlParts.MASK, "…");
    // The browser does not mask a secret as short as a PIN.
    wording = parameters.secrets.isEmpty() ? wording : wording.replaceAll("\\b\\d{3,}\\b", "…");
    return new JournalValues(used, unused).redact(wording);
  }
}
