package dev.baton.recipe.learning;

import com.google.common.collect.Sets;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reduces a journal to the steps that led to the result, without failures and detours. */
final class Route {
  private final List<CandidateStep> steps = new ArrayList<>();
  private final List<CandidateStep> leftOut = new ArrayList<>();

  /** The reads that are part of the task's answer. */
  private final Set<CandidateStep> answers = Sets.newIdentityHashSet();

  private final boolean dropsDetours;

  private Route(boolean dropsDetours) {
    this.dropsDetours = dropsDetours;
  }

  /** A step can be told to be a detour only if the entries show which steps sent a request. */
  static Route of(List<Entry> entries, boolean dropsDetours) {
    var route = new Route(dropsDetours);
    var effective = new ArrayList<CandidateStep>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (tookEffect(entry) || resetsItself(entry, entries.subList(i + 1, entries.size()))) {
        effective.add(CandidateStep.of(entry));
      }
    }
    List<CandidateStep> all = SignInSteps.collapse(effective);
    route.findAnswers(all);
    for (int i = 0; i < all.size(); i++) {
      CandidateStep candidate = all.get(i);
      List<CandidateStep> later = all.subList(i + 1, all.size());
      if (candidate.didNothing() && !movesFocusForKey(later)) {
        route.leftOut.add(candidate);
      } else if (candidate.isTyping()
          || !(candidate.wasRefused() && later.stream().anyMatch(candidate::hasSameControl))) {
        route.add(candidate);
      }
    }
    route.dropOtherReads(all);
    for (int i = 0; i < route.steps.size(); i++) {
      if (route.isAutosave(i)) {
        route.steps.set(i, route.steps.get(i).asReversible());
      }
    }
    return route;
  }

  /** Unless there are no steps, the first is a navigation. */
  List<CandidateStep> steps() {
    return steps;
  }

  /** The actions that the teacher may expect to be steps, and that are not. */
  List<CandidateStep> leftOut() {
    return leftOut;
  }

  private static boolean movesFocusForKey(List<CandidateStep> later) {
    return later.stream()
        .dropWhile(CandidateStep::isReadOrWait)
        .limit(1)
        .anyMatch(CandidateStep::followsFocus);
  }

  /**
   * The answer is every read after the last change to the site that is like the final read: of the
   * same element, or on a page with the same path. So the pages of a list are all read.
   */
  private void findAnswers(List<CandidateStep> all) {
    List<CandidateStep> reads = readsAfterLastWrite(all);
    if (reads.isEmpty()) {
      return;
    }
    CandidateStep last = reads.get(reads.size() - 1);
    // A final look at a whole page that the work then left only showed the way.
    if (last.hasControl() || pathOf(last).equals(pathOf(all.get(all.size() - 1)))) {
      reads.stream()
          .filter(read -> read.hasSameLocator(last) || pathOf(read).equals(pathOf(last)))
          .forEach(answers::add);
    }
  }

  /** Keeps the answers, and other reads of one element. Reading one thing again replaces it. */
  private void dropOtherReads(List<CandidateStep> all) {
    List<CandidateStep> wanted = readsAfterLastWrite(all);
    Predicate<CandidateStep> isWanted = read -> read.hasControl() && wanted.contains(read);
    steps.removeIf(step -> step.isRead() && !answers.contains(step) && !isWanted.test(step));
    // Without any answer, the task is not a question, and its earlier reads only showed the way.
    if (!wanted.isEmpty()) {
      all.stream().filter(each -> each.isRead() && !steps.contains(each)).forEach(leftOut::add);
    }
    for (int i = steps.size() - 1; i > 0; i--) {
      CandidateStep earlier = steps.get(i - 1);
      if (steps.get(i).isRead()
          && earlier.isRead()
          && earlier.isInTabOf(steps.get(i))
          && earlier.control().equals(steps.get(i).control())) {
        steps.remove(i - 1);
      }
    }
  }

  /** A list may load each of its pages with a POST, so a click between two reads does not count. */
  private static List<CandidateStep> readsAfterLastWrite(List<CandidateStep> all) {
    var reads = new ArrayList<CandidateStep>();
    for (CandidateStep candidate : all) {
      if (candidate.isRead()) {
        reads.add(candidate);
      } else if (candidate.irreversible() && !candidate.turnsPage()) {
        reads.clear();
      }
    }
    return reads;
  }

  private static String pathOf(CandidateStep candidate) {
    UrlParts url = UrlParts.of(candidate.pageInfo().url());
    return (url.path() + url.route()).replaceFirst("(/page)?/\\d+/?$|/$", "");
  }

  /** A field's request before its form is submitted is a draft or a check, and is reversible. */
  private boolean isAutosave(int index) {
    CandidateStep fill = steps.get(index);
    return fill.entersValue()
        && !fill.changesUrl()
        && !fill.isPress()
        && steps.subList(index + 1, steps.size()).stream()
            .takeWhile(later -> later.entry().from().equals(fill.entry().from()))
            .anyMatch(CandidateStep::submitsForm);
  }

  /** A request that the site rejected has changed nothing. */
  private static boolean tookEffect(Entry entry) {
    return entry.mutated() ? entry.pageInfo().status() < 400 : entry.code() == null;
  }

  /**
   * A select that acts on a choice and then shows none fails its fill, yet the work builds on it.
   */
  private static boolean resetsItself(Entry entry, List<Entry> later) {
    CandidateStep fill = CandidateStep.of(entry);
    List<Entry> done = later.stream().filter(next -> next.code() == null).toList();
    return entry.code() == ErrorCode.VALUE_NOT_SET
        && fill.control().traits().tag().equals("select")
        && done.stream().anyMatch(next -> next.type() == ActionType.FILL)
        && done.stream().noneMatch(next -> CandidateStep.of(next).hasSameLocator(fill));
  }

  private void add(CandidateStep candidate) {
    if (steps.isEmpty() && candidate.type() != ActionType.NAVIGATE) {
      steps.add(candidate.navigationToItsPage());
    }
    switch (candidate.type()) {
      case NAVIGATE -> {
        dropFrom(lastKept(candidate) + 1);
        steps.add(candidate);
      }
      case RETURN -> goBack(candidate);
      case ACCEPT -> steps.add(steps.remove(steps.size() - 1).confirmedBy(candidate));
      case DISMISS -> dropFrom(Math.max(steps.size() - 1, 1));
      case FILL -> addFill(candidate);
      default -> addAction(candidate);
    }
  }

  /** The index of the last step that {@code next} cannot turn into a detour, or -1. */
  private int lastKept(CandidateStep next) {
    return lastIndex(
        step ->
            !dropsDetours
                || step.hasLastingEffect()
                || answers.contains(step)
                || !step.isInTabOf(next));
  }

  /** Drops the steps since the page was left. Earlier fills stay: going back restores them. */
  private void goBack(CandidateStep candidate) {
    int arrival = indexOfFirstVisit(candidate);
    if (arrival < 0) {
      add(candidate.asNavigation(candidate.pageInfo().url(), candidate.pageInfo()));
      return;
    }
    int departure = arrival + 1;
    while (candidate.changesUrl()
        && departure < steps.size()
        && !steps.get(departure).changesUrl()) {
      departure++;
    }
    dropFrom(Math.max(departure, lastKept(candidate) + 1));
  }

  /** A second value for a field corrects the first, and a second search replaces the first. */
  private void addFill(CandidateStep candidate) {
    int earlier = lastIndex(other -> other.isFill() && other.hasSameControl(candidate));
    if (earlier > lastKept(candidate)) {
      if (candidate.isInSearchForm()) {
        dropFrom(earlier);
      } else if (earlier > lastIndex(other -> !other.isFill() && !other.isReadOrWait())) {
        steps.remove(earlier);
      }
    }
    steps.add(candidate);
  }

  private void addAction(CandidateStep candidate) {
    // Text that is typed key by key is one step.
    CandidateStep previous = steps.get(steps.size() - 1);
    if ((candidate.isUnrepeatable()
            && previous.isUnrepeatable()
            && previous.hasSameLocator(candidate))
        || extractsAgain(previous, candidate)) {
      steps.remove(steps.size() - 1);
    }
    steps.removeIf(earlier -> earlier.hasSameControl(candidate) && wasNotSubmitted(earlier));
    boolean isLink = candidate.type() == ActionType.CLICK && !candidate.name().isEmpty();
    boolean onlyMoves =
        !candidate.irreversible() && candidate.changesUrl() && !candidate.hasLastingEffect();
    int arrival = isLink && onlyMoves ? indexOfFirstVisit(candidate) : -1;
    if (arrival >= 0) {
      dropFrom(arrival + 1);
    } else {
      steps.add(candidate);
    }
  }

  /** A first look at some rows is replaced, unless it has moved on to another page of them. */
  private static boolean extractsAgain(CandidateStep first, CandidateStep second) {
    return first.isExtraction()
        && second.isExtraction()
        && first.second().isEmpty()
        && first.isInTabOf(second)
        && first.control().locators().equals(second.control().locators());
  }

  /** The browser does not submit a form with a missing field, although the click succeeds. */
  private static boolean wasNotSubmitted(CandidateStep candidate) {
    return candidate.irreversible()
        && !candidate.isTyping()
        && candidate.control().form() != null
        && !candidate.entry().mutated()
        && !candidate.changesUrl();
  }

  /**
   * The index of the first step that loaded the page on which {@code candidate} ends, or -1. The
   * search starts at the last step with a lasting effect.
   */
  private int indexOfFirstVisit(CandidateStep candidate) {
    UrlParts page = UrlParts.of(candidate.pageInfo().url());
    for (int i = Math.max(lastKept(candidate), 0); i < steps.size(); i++) {
      CandidateStep earlier = steps.get(i);
      if (earlier.changesUrl()
          && earlier.isInTabOf(candidate)
          && UrlParts.of(earlier.pageInfo().url()).equals(page)) {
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
    List<CandidateStep> dropped = steps.subList(index, steps.size());
    // The browser may keep a tick, a choice, typed text or what was dragged.
    dropped.stream()
        .filter(
            step ->
                step.isToggle()
                    || step.control().options() != null
                    || step.isTyping()
                    || step.isDrag())
        .forEach(leftOut::add);
    dropped.clear();
  }
}
