package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.PageInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Reduces a journal to the steps that led to the result, without failures and detours. */
final class Route {
  private final List<CandidateStep> steps = new ArrayList<>();

  private Route() {}

  /** Returns the steps. Unless there are none, the first is a navigation. */
  static List<CandidateStep> of(List<Entry> entries) {
    var route = new Route();
    SignInSteps.collapse(entries.stream().filter(Route::tookEffect).map(CandidateStep::of).toList())
        .forEach(route::add);
    int lastAction = route.lastIndex(candidate -> !candidate.isReadOrWait());
    int lastRead = route.lastIndex(candidate -> candidate.type() == ActionType.READ);
    var kept = new ArrayList<CandidateStep>();
    for (int i = 0; i < route.steps.size(); i++) {
      // Earlier reads only told the agent where to go. Only a read after the last action is the
      // task's answer.
      if (route.steps.get(i).type() != ActionType.READ || (i == lastRead && i > lastAction)) {
        kept.add(route.isAutosave(i) ? route.steps.get(i).asReversible() : route.steps.get(i));
      }
    }
    return kept;
  }

  /** A field's request before its form is submitted is a draft or a check, and is reversible. */
  private boolean isAutosave(int index) {
    CandidateStep fill = steps.get(index);
    return fill.type() == ActionType.FILL
        && !fill.changesUrl()
        && steps.subList(index + 1, steps.size()).stream()
            .takeWhile(later -> later.entry().from().equals(fill.entry().from()))
            .anyMatch(CandidateStep::submitsForm);
  }

  /** A request that the site rejected has changed nothing. */
  private static boolean tookEffect(Entry entry) {
    return entry.mutated() ? entry.pageInfo().status() < 400 : entry.code() == null;
  }

  private void add(CandidateStep candidate) {
    if (steps.isEmpty() && candidate.type() != ActionType.NAVIGATE) {
      String start =
          candidate.entry().from().isEmpty()
              ? candidate.pageInfo().url()
              : candidate.entry().from();
      steps.add(CandidateStep.navigate(start, new PageInfo(start, "", 0, true, null)));
    }
    switch (candidate.type()) {
      case NAVIGATE -> {
        dropFrom(lastIndex(CandidateStep::hasLastingEffect) + 1);
        steps.add(candidate);
      }
      case RETURN -> goBack(candidate);
      case ACCEPT -> confirmLast(candidate);
      case DISMISS -> dropFrom(Math.max(steps.size() - 1, 1));
      case FILL -> addFill(candidate);
      default -> addAction(candidate);
    }
  }

  /** Drops the steps since the page was left. Earlier fills stay: going back restores them. */
  private void goBack(CandidateStep candidate) {
    int arrival = indexOfFirstVisit(candidate);
    if (arrival < 0) {
      add(CandidateStep.navigate(candidate.pageInfo().url(), candidate.pageInfo()));
      return;
    }
    int departure = arrival + 1;
    while (candidate.changesUrl()
        && departure < steps.size()
        && !steps.get(departure).changesUrl()) {
      departure++;
    }
    dropFrom(departure);
  }

  /** A confirmation dialog shows that the step before it is irreversible. */
  private void confirmLast(CandidateStep accept) {
    Entry asked = steps.remove(steps.size() - 1).entry();
    boolean acts = asked.type() != ActionType.NAVIGATE;
    var confirmed =
        new Entry(
            asked.at(),
            asked.type(),
            asked.asked(),
            asked.control(),
            asked.value(),
            asked.url(),
            asked.from(),
            accept.pageInfo(),
            acts,
            null);
    steps.add(new CandidateStep(confirmed, acts, false));
  }

  /** A second value for a field corrects the first, and a second search replaces the first. */
  private void addFill(CandidateStep candidate) {
    int earlier =
        lastIndex(other -> other.type() == ActionType.FILL && other.hasSameControl(candidate));
    if (earlier > lastIndex(CandidateStep::hasLastingEffect)) {
      Control control = candidate.control();
      if (control != null && control.form() != null && control.form().search()) {
        dropFrom(earlier);
      } else if (earlier
          > lastIndex(other -> other.type() != ActionType.FILL && !other.isReadOrWait())) {
        steps.remove(earlier);
      }
    }
    steps.add(candidate);
  }

  private void addAction(CandidateStep candidate) {
    steps.removeIf(earlier -> earlier.hasSameControl(candidate) && wasNotSubmitted(earlier));
    boolean isLink =
        candidate.type() == ActionType.CLICK
            && !candidate.name().isEmpty()
            && !candidate.irreversible();
    int arrival =
        isLink && candidate.changesUrl() && !candidate.hasLastingEffect()
            ? indexOfFirstVisit(candidate)
            : -1;
    if (arrival >= 0) {
      dropFrom(arrival + 1);
    } else {
      steps.add(candidate);
    }
  }

  /** The browser does not submit a form with a missing field, although the click succeeds. */
  private static boolean wasNotSubmitted(CandidateStep candidate) {
    Control control = candidate.control();
    return candidate.irreversible()
        && control != null
        && control.form() != null
        && !candidate.entry().mutated()
        && !candidate.changesUrl();
  }

  /**
   * The index of the first step that loaded the page on which {@code candidate} ends, or -1. The
   * search starts at the last step with a lasting effect.
   */
  private int indexOfFirstVisit(CandidateStep candidate) {
    UrlParts page = UrlParts.of(candidate.pageInfo().url());
    for (int i = Math.max(lastIndex(CandidateStep::hasLastingEffect), 0); i < steps.size(); i++) {
      CandidateStep earlier = steps.get(i);
      if (earlier.changesUrl() && UrlParts.of(earlier.pageInfo().url()).equals(page)) {
        return i;
      }
    }
    return -1;
  }

  private int lastIndex(Predicate<CandidateStep> test) {
    int index = steps.size() - 1;
    while (index >= 0 && !test.test(steps.get(index))) {
      index--;
    }
    return index;
  }

  private void dropFrom(int index) {
    steps.subList(index, steps.size()).clear();
  }
}
