package dev.baton.recipe.outcomes;

import static java.util.stream.Collectors.joining;

import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.Control;
import dev.baton.protocol.Effects;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageInfo;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.url.PercentEncoding;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives a {@link Verdict} from a page's journal, for an agent that followed a recipe by hand. */
final class ManualRunAnalysis {
  private final Recipe recipe;
  private final List<Step> steps;
  private final Map<String, String> values = new HashMap<>();
  private int next;

  /** The failure of this or an earlier step. Cleared if that step then succeeds as written. */
  private @Nullable Verdict failure;

  private int failedStep = -1;

  private ManualRunAnalysis(Recipe recipe) {
    this.recipe = recipe;
    this.steps = recipe.steps().stream().filter(ManualRunAnalysis::isAlwaysJournaled).toList();
  }

  /** The verdict, and the parameter values found in the journal. */
  record Result(Verdict verdict, Map<String, String> values) {}

  static Result of(Recipe recipe, List<Entry> journal) {
    var analysis = new ManualRunAnalysis(recipe);
    return new Result(analysis.analyze(journal), analysis.values);
  }

  /** Whether the step always leaves a journal entry, however it is taken. */
  static boolean isAlwaysJournaled(Step step) {
    return switch (step.action()) {
      case NAVIGATE,
          CLICK,
          DOUBLE_CLICK,
          RIGHT_CLICK,
          FILL,
          UPLOAD,
          PRESS_KEY,
          TYPE,
          DRAG,
          EXTRACT,
          SAVE ->
          true;
      case HOVER, WAIT_FOR, WAIT_GONE, READ, HANDOFF -> false;
    };
  }

  private Verdict analyze(List<Entry> journal) {
    String shortcut = recipe.fastestPath();
    PageInfo reached = null;
    for (int i = 0; i < journal.size(); i++) {
      Entry entry = journal.get(i);
      if (shortcut != null && goesTo(entry, shortcut)) {
        return entry.code() == null ? judgeEnd(journal, i) : Verdict.BLOCKED;
      }
      if (next == 0 && !steps.isEmpty() && isAt(entry.from(), steps.get(0).url())) {
        next++;
      }
      if (next < steps.size() && completesStep(steps.get(next), entry)) {
        reached = entry.pageInfo();
        if (++next == steps.size()) {
          return failure != null ? failure : judgeEnd(journal, i);
        }
      }
    }
    if (failure != null || reached == null) {
      return failure != null ? failure : Verdict.UNSEEN;
    }
    boolean isDeadEnd =
        FailureAttribution.isBlocked(reached) || lastPageCheck().isNotFound(reached);
    return isDeadEnd ? FailureAttribution.forEnd(lastPageCheck(), reached) : Verdict.UNSEEN;
  }

  /** Whether the entry completes the step. Also records a failed attempt at the step as written. */
  private boolean completesStep(Step step, Entry entry) {
    if (step.action() == Step.Action.NAVIGATE) {
      boolean tried = goesTo(entry, step.url());
      failure = tried && entry.code() != null ? Verdict.BLOCKED : failure;
      return tried && entry.code() == null;
    }
    if (entry.type() == ActionType.HANDOFF) {
      return step.irreversible();
    }
    boolean asWritten = matches(step.locator(), entry.asked());
    if (entry.code() != null) {
      if (asWritten && failure == null) {
        failure = FailureAttribution.forStep(lastPageCheck(), step, entry.code(), entry.pageInfo());
        failedStep = next;
      }
      return false;
    }
    Enum<?> action = entry.gesture() == null ? entry.type() : entry.gesture();
    if (!action.name().equals(step.action().name())) {
      // Enter in a field submits the form, just as the form's button does.
      Control control = entry.control();
      return (step.action() == Step.Action.CLICK || step.action() == Step.Action.PRESS_KEY)
          && entry.type() != ActionType.FILL
          && (entry.gesture() == Gesture.TYPE
              ? entry.value().endsWith("\n")
              : entry.asked().isEmpty())
          && control != null
          && control.form() != null;
    }
    if (asWritten && failedStep == next) {
      failure = null;
    }
    boolean isStep =
        (asWritten || isSameElement(step.locators(), entry.control()))
            && hasSameDetails(step, entry);
    if (isStep && step.action().entersText()) {
      var unused = matches(step.value(), entry.value());
    }
    return isStep;
  }

  /** An element that an input picks is another in each run, and pixels are never quite the same. */
  private boolean hasSameDetails(Step step, Entry entry) {
    ActionDetails own = step.detailsOrNone();
    ActionDetails seen = Objects.requireNonNullElse(entry.details(), ActionDetails.NONE);
    Step.Element second = step.second();
    return own.at() == seen.at()
        && own.format() == seen.format()
        && Objects.equals(own.count(), seen.count())
        && (own.replace() == null
            ? seen.replace() == null
            : seen.replace() != null && matches(own.replace(), seen.replace()))
        && (second == null
            || (entry.second() != null
                && (step.secondLocator().contains("{")
                    || isSameElement(second.locators(), entry.second()))));
  }

  private boolean isSameElement(List<String> locators, @Nullable Control control) {
    return locators.isEmpty()
        || (control != null
            && control.locators().stream()
                .anyMatch(seen -> locators.stream().anyMatch(own -> matches(own, seen))));
  }

  /** Judges the page after any waits, reads and accepted dialogs that follow the last step. */
  private Verdict judgeEnd(List<Entry> journal, int last) {
    int end = last;
    while (end + 1 < journal.size() && onlyWaits(journal.get(end + 1))) {
      end++;
    }
    Verdict verdict = FailureAttribution.forEnd(lastPageCheck(), journal.get(end).pageInfo());
    List<Effects.Message> messages =
        journal.subList(last, end + 1).stream()
            .filter(entry -> entry.type() != ActionType.NAVIGATE)
            .flatMap(entry -> Stream.ofNullable(entry.effects()))
            .flatMap(effects -> effects.messages().stream())
            .toList();
    return verdict == Verdict.WORKED
            && new EffectCheck(recipe, values).refusalIn(messages).isPresent()
        ? Verdict.REFUSED
        : verdict;
  }

  private static boolean onlyWaits(Entry entry) {
    return entry.type() == ActionType.WAIT_FOR
        || entry.type() == ActionType.READ
        || entry.gesture() == Gesture.EXTRACT
        || entry.gesture() == Gesture.SAVE
        || entry.type() == ActionType.ACCEPT;
  }

  private LastPageCheck lastPageCheck() {
    return new LastPageCheck(recipe, values);
  }

  private boolean goesTo(Entry entry, String template) {
    return entry.type() == ActionType.NAVIGATE && isAt(entry.url(), template);
  }

  private boolean isAt(String url, String template) {
    return !template.isEmpty() && matches(normalize(template), normalize(url));
  }

  private static String normalize(String url) {
    return PercentEncoding.decode(UrlParts.of(url).toString());
  }

  /** Whether {@code text} matches the template. If so, records the parameter values. */
  private boolean matches(String template, String text) {
    List<String> literals =
        Arrays.asList(Template.replaceParameters(template, "\0").split("\0", -1));
    Matcher match =
        Pattern.compile(
                literals.stream().map(Pattern::quote).collect(joining("(.*?)")), Pattern.DOTALL)
            .matcher(text);
    if (template.isEmpty() || !match.matches()) {
      return false;
    }
    List<String> names = Template.namesIn(template);
    if (names.size() == match.groupCount()) {
      for (int i = 0; i < names.size(); i++) {
        values.put(names.get(i), match.group(i + 1));
      }
    }
    return true;
  }
}
