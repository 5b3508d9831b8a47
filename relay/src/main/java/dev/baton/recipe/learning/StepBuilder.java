package dev.baton.recipe.learning;

import static dev.baton.recipe.learning.StepLocators.addLocators;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.Control;
import dev.baton.protocol.Effects;
import dev.baton.protocol.Effects.Tone;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageId;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the candidates of a route into steps, in order. */
final class StepBuilder {
  private static final int MAX_DESCRIPTION_LENGTH = 200;
  private static final String KEEPS_TEXT = "The recipe keeps the text around the value.";
  private static final String NO_LOCATOR =
      "Its element cannot be named in a way that finds it again";

  /**
   * A step, and the candidate that it was made from.
   *
   * @param varies whether the element that it uses depends on the inputs
   * @param warning what the teacher should know about it; empty if nothing
   */
  record Built(CandidateStep candidate, Step step, boolean varies, String warning) {
    Built with(Step changed) {
      return new Built(candidate, changed, varies, warning);
    }

    Built withWarning(String text) {
      String all = warning.contains(text) ? warning : (warning + " " + text).strip();
      return new Built(candidate, step, varies, all);
    }

    /** The step's texts that can hold a parameter, joined. */
    String texts() {
      return String.join("", step.templates());
    }
  }

  private final List<CandidateStep> route;
  private final Parameters parameters;
  private final JournalValues values;
  private final TaskText task;
  private final List<Built> built = new ArrayList<>();

  /** The tabs that the steps so far opened, in order. */
  private final List<PageId> openedTabs = new ArrayList<>();

  private StepBuilder(
      List<CandidateStep> route, Parameters parameters, JournalValues values, TaskText task) {
    this.route = route;
    this.parameters = parameters;
    this.values = values;
    this.task = task;
  }

  static List<Built> build(
      List<CandidateStep> route, Parameters parameters, JournalValues values, TaskText task) {
    var builder = new StepBuilder(route, parameters, values, task);
    for (int i = 0; i < route.size(); i++) {
      builder.add(route.get(i), route.subList(i + 1, route.size()));
    }
    return builder.built;
  }

  private void add(CandidateStep candidate, List<CandidateStep> later) {
    Built made = stepOf(candidate);
    Step step = made.step();
    if (step.action().isWait() && made.texts().isEmpty()) {
      Built last = built.remove(built.size() - 1);
      built.add(
          last.withWarning("The wait after it is left out, as it depends on a value of this run."));
      return;
    }
    built.add(made.with(step.withTab(tabOf(candidate)).withExpects(expectedOf(candidate, later))));
    candidate.openedTab().ifPresent(openedTabs::add);
  }

  /** -1 if no step so far opened the candidate's tab. */
  private int tabOf(CandidateStep candidate) {
    PageId tab = candidate.entry().pageId();
    if (tab == null || tab.equals(route.get(0).entry().pageId())) {
      return 0;
    }
    return openedTabs.contains(tab) ? openedTabs.indexOf(tab) + 1 : -1;
  }

  private Built stepOf(CandidateStep candidate) {
    return switch (candidate.type()) {
      case NAVIGATE -> navigation(candidate);
      case CLICK -> onElement(Step.Action.CLICK, candidate);
      case HOVER -> onElement(Step.Action.HOVER, candidate);
      case FILL -> withValue(Step.Action.FILL, candidate);
      case PRESS_KEY -> keyPress(candidate);
      case READ -> {
        Built made = onElement(Step.Action.READ, candidate);
        yield made.with(made.step().withDescription(""));
      }
      case WAIT_FOR -> waitStep(Step.Action.WAIT_FOR, candidate);
      case HANDOFF -> plain(candidate, handoff(candidate), "");
      case OTHER, DETAILED, RETURN, ACCEPT, DISMISS -> gesture(candidate);
    };
  }

  private Built gesture(CandidateStep candidate) {
    Gesture gesture = candidate.entry().gesture();
    if (gesture == null) {
      return leftToPerson(
          candidate,
          "A recipe cannot repeat this input (such as a drag by pixels in a frame, several files or choices at once, or text typed key by key)");
    }
    return switch (gesture) {
      case DOUBLE_CLICK -> onElement(Step.Action.DOUBLE_CLICK, candidate);
      case RIGHT_CLICK -> onElement(Step.Action.RIGHT_CLICK, candidate);
      case UPLOAD -> upload(candidate);
      case WAIT_GONE -> waitStep(Step.Action.WAIT_GONE, candidate);
      case REPEAT_KEY -> keyPress(candidate);
      case TYPE -> typing(candidate);
      case DRAG -> drag(candidate);
      case EXTRACT -> extraction(candidate);
      case SAVE -> plain(candidate, bare(Step.Action.SAVE, candidate), "");
    };
  }

  /** The details that belong to one run are left out. */
  private static Step bare(Step.Action action, CandidateStep candidate) {
    return Step.of(action)
        .withIrreversible(candidate.irreversible())
        .withDetails(candidate.details().withReplace(null).withFileOf(null));
  }

  private Built keyPress(CandidateStep candidate) {
    String key = candidate.value();
    Built made =
        candidate.followsFocus() && !key.endsWith("Enter")
            ? plain(candidate, bare(Step.Action.PRESS_KEY, candidate), "")
            : onElement(Step.Action.PRESS_KEY, candidate);
    return made.with(made.step().withKey(key));
  }

  private Built upload(CandidateStep candidate) {
    Built made = withValue(Step.Action.UPLOAD, candidate);
    for (int i = 0; i < built.size() && !made.step().requiresUserInput(); i++) {
      if (candidate.uploadsFileOf(built.get(i).candidate())) {
        return built.get(i).step().givesFile()
            ? made.with(made.step().withDetails(ActionDetails.NONE.withFileOf(i + 1L)))
            : leftToPerson(candidate, "Its file comes from a step that a run cannot take");
      }
    }
    return made;
  }

  private Built typing(CandidateStep candidate) {
    Built made = withValue(Step.Action.TYPE, candidate);
    Step step = made.step();
    if (step.requiresUserInput()) {
      return made;
    }
    String typed = candidate.entry().value();
    int start = typed.indexOf(candidate.value());
    String text =
        typed.substring(0, start)
            + step.value()
            + typed.substring(start + candidate.value().length());
    String replaced = parameters.replacedBy(candidate);
    made = made.with(step.withValue(text).withDetails(step.detailsOrNone().withReplace(replaced)));
    return replaced != null && keepsText(replaced) ? made.withWarning(KEEPS_TEXT) : made;
  }

  private Built drag(CandidateStep candidate) {
    Built made = onElement(Step.Action.DRAG, candidate);
    Step.Element end =
        candidate
            .second()
            .map(second -> StepLocators.dragEnd(second.control(), true, values))
            .orElse(null);
    ActionDetails details = candidate.details();
    if (made.step().requiresUserInput()
        || (end == null ? details.by() == null : end.locators().isEmpty())) {
      return leftToPerson(candidate, NO_LOCATOR);
    }
    Step step = made.step().withSecond(end);
    made =
        new Built(
            candidate, step, made.varies() || step.secondLocator().contains("{"), made.warning());
    if (details.by() != null || details.start() != null || details.end() != null) {
      made =
          made.withWarning(
              "It drags by the same pixels in each run, whatever the inputs are and whatever is drawn there.");
    }
    Effects effects = candidate.entry().effects();
    return effects == null || effects.changed()
        ? made
        : made.withWarning("Nothing was seen to change, so a run cannot tell whether it worked.");
  }

  private Built extraction(CandidateStep candidate) {
    Step step =
        addLocators(bare(Step.Action.EXTRACT, candidate), candidate.control(), values)
            .withSecond(
                candidate
                    .second()
                    .map(next -> StepLocators.nextControl(next.control(), values))
                    .orElse(null));
    boolean lacksLocator =
        (!candidate.entry().asked().isEmpty() && step.locator().isEmpty())
            || (step.second() != null && step.secondLocator().isEmpty());
    return lacksLocator
        ? leftToPerson(candidate, NO_LOCATOR)
        : plain(candidate, candidate.onlyLooksIrreversible() ? step.markedSafe() : step, "");
  }

  private Built navigation(CandidateStep candidate) {
    String url = candidate.entry().url();
    UrlParts template = values.toUrlTemplate(url);
    if (template.toString().contains(UrlParts.MASK)) {
      throw FailureException.invalid(
          "The work began at an address whose path holds a secret or something that the person typed, which a recipe cannot keep. Begin on another page.");
    }
    String warning =
        "The address spells a value in its own way, which a run cannot do. Give the value as the address has it.";
    return plain(
        candidate,
        Step.navigate(template.toString()),
        values.reproducesUrl(template, url) ? "" : warning);
  }

  private Built withValue(Step.Action action, CandidateStep candidate) {
    Built made = onElement(action, candidate);
    if (made.step().action() != action) {
      return made;
    }
    String template = parameters.valueOf(candidate);
    Built filled = made.with(made.step().withValue(template));
    return keepsText(template) ? filled.withWarning(KEEPS_TEXT) : filled;
  }

  private static boolean keepsText(String template) {
    return !Template.namesIn(template).isEmpty()
        && !Template.replaceParameters(template, "").isEmpty();
  }

  private Built waitStep(Step.Action action, CandidateStep candidate) {
    Entry entry = candidate.entry();
    Step step =
        Step.of(action)
            .withValue(values.toTextTemplate(entry.value()).orElse(""))
            .withUrl(values.isValueFree(PercentEncoding.decode(entry.url())) ? entry.url() : "");
    boolean isForElement = (entry.value() + entry.url()).isEmpty();
    return plain(
        candidate, isForElement ? addLocators(step, candidate.control(), values) : step, "");
  }

  private Built onElement(Step.Action action, CandidateStep candidate) {
    Control control = candidate.control();
    Step step =
        addLocators(bare(action, candidate), control, values).withDescription(nameOf(candidate));
    step = candidate.onlyLooksIrreversible() ? step.markedSafe() : step;
    // A search result often shows the query, which does not pick "the first result".
    boolean isPicked = step.locator().contains("{") && !(task.countsEntries() && followsSearch());
    if (candidate.hasControl() && !isPicked && isChosenByPosition(candidate)) {
      Optional<Step> placed = StepLocators.byPosition(step, control, task.countsFromEnd(), values);
      if (placed.isPresent()) {
        boolean isMeant =
            task.hasOrdinal() && route.stream().noneMatch(CandidateStep::irreversible);
        String warning = isMeant ? "" : "It uses whichever entry is at this place in the list.";
        return new Built(candidate, placed.get(), true, warning);
      }
    }
    if (step.locator().contains("{")) {
      return new Built(candidate, step, true, "");
    }
    if (step.locator().isEmpty() && action != Step.Action.READ && action != Step.Action.PRESS_KEY) {
      return leftToPerson(candidate, NO_LOCATOR);
    }
    boolean changesRow =
        control.item() != null
            && candidate.irreversible()
            && !List.of(candidate.name()).containsAll(control.item().texts());
    Control.Item row = candidate.control().item();
    boolean isFixed =
        changesRow
            || (row != null
                && row.texts().stream().anyMatch(text -> task.namesLabelInItsCase(text, false)))
            || (candidate.isContentLink()
                && followsSearch()
                && built.get(built.size() - 1).candidate().changesUrl());
    return plain(
        candidate, step, isFixed ? "It always uses this same entry, as no value picks it." : "");
  }

  /** A result of a search that the task does not name, or "the second row". */
  private boolean isChosenByPosition(CandidateStep candidate) {
    boolean isResult = candidate.isContentLink() && !candidate.irreversible() && followsSearch();
    boolean isFirstPick =
        task.hasOrdinal() && built.stream().noneMatch(each -> each.step().isByPosition());
    return candidate.control().item() == null
        ? isResult && isFirstPick
        : isResult
            || (isFirstPick && (candidate.isClick() || candidate.isToggle() || candidate.isDrag()));
  }

  /** Whether the current page shows what a typed value found: no other page was opened since. */
  private boolean followsSearch() {
    for (Built each : Lists.reverse(built)) {
      Step step = each.step();
      if (step.url().contains("={")
          || (step.action().entersText() && !each.candidate().isToggle())) {
        return true;
      }
      if (each.candidate().changesUrl() && each.candidate().isLinkOrNavigation()) {
        return false;
      }
    }
    return false;
  }

  /** A handoff after a fill is irreversible, because the person is expected to submit the form. */
  private Step handoff(CandidateStep candidate) {
    if (candidate.signIn()) {
      return addLocators(Step.handoff("Sign in", true), candidate.control(), values);
    }
    String given = values.toTextTemplate(candidate.value()).orElse("");
    String reason = given.isBlank() ? "Do your part on this page" : given;
    return Step.handoff(Ascii.truncate(reason, MAX_DESCRIPTION_LENGTH, "…"), false)
        .withIrreversible(built.stream().anyMatch(each -> each.step().action().entersText()));
  }

  private Built leftToPerson(CandidateStep candidate, String why) {
    String name = nameOf(candidate);
    String what = name.isEmpty() ? "Do the part that a recipe cannot" : "Use “" + name + "”";
    Step step = Step.handoff(what, false).withIrreversible(candidate.irreversible());
    return plain(candidate, step, why + ", so each run hands it to the person.");
  }

  private String nameOf(CandidateStep candidate) {
    return values
        .toTextTemplate(candidate.isTyping() ? candidate.label() : candidate.name())
        .orElse("");
  }

  private static Built plain(CandidateStep candidate, Step step, String warning) {
    return new Built(candidate, step, false, warning);
  }

  /**
   * A message is required where nothing else shows that the step worked. A neutral message before a
   * read is not, because it may be part of the answer.
   */
  private @Nullable ExpectedEffects expectedOf(CandidateStep candidate, List<CandidateStep> later) {
    Effects effects = candidate.entry().effects();
    if (effects == null || candidate.isRead() || candidate.makesFile()) {
      return null;
    }
    boolean isLast = later.stream().allMatch(CandidateStep::isReadOrWait);
    boolean isReadLater = later.stream().anyMatch(each -> each.isRead() || each.makesFile());
    boolean needsMessage =
        (candidate.irreversible() || isLast) && candidate.isPress() && !candidate.changesUrl();
    String required =
        effects.messages().stream()
            .filter(message -> needsMessage && message.tone() != Tone.ERROR)
            .filter(message -> message.tone() == Tone.SUCCESS || (isLast && !isReadLater))
            .sorted((a, b) -> a.tone().compareTo(b.tone()))
            .flatMap(message -> values.toTextTemplate(message.text()).stream())
            .findFirst()
            .orElse("");
    boolean refused = candidate.wasRefused();
    List<String> usual =
        effects.messages().stream()
            .filter(each -> each.tone() == Tone.ALERT || (each.tone() == Tone.ERROR && !refused))
            .flatMap(message -> values.toTextTemplate(message.text()).stream())
            .toList();
    return new ExpectedEffects(
        !effects.changed(),
        candidate.entry().code() == ErrorCode.VALUE_NOT_SET,
        candidate.irreversible() && (candidate.isPress() || candidate.isDrag()) && effects.wrote(),
        // The download of a step that the person takes goes to their own folder.
        candidate.downloads() && !candidate.irreversible(),
        candidate.openedTab().isPresent(),
        effects.closed(),
        required,
        usual);
  }
}
