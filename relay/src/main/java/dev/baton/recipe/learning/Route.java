package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Landing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Reduces a journal to the steps that led to the result, by removing failed commands and detours. */
final class Route {
  private final List<CandidateStep> moves = new ArrayList<>();

  private Route() {}

  /** Returns the steps. Unless there are none, the first is a navigation. */
  static List<CandidateStep> through(List<Entry> entries) {
    var route = new Route();
    SignInSteps.collapse(entries.stream().filter(Route::happened).map(CandidateStep::of).toList())
        .forEach(route::add);
    int lastAction = route.lastIndex(candidate -> !candidate.onlyLooks());
    int lastRead = route.lastIndex(candidate -> candidate.deed() == Deed.READ);
    var kept = new ArrayList<CandidateStep>();
    for (int i = 0; i < route.moves.size(); i++) {
      // Earlier reads only told the agent where to go. Only a read after the last action is the
      // task's answer.
      if (route.moves.get(i).deed() != Deed.READ || (i == lastRead && i > lastAction)) {
        kept.add(route.isDraft(i) ? route.moves.get(i).asReversible() : route.moves.get(i));
      }
    }
    return kept;
  }

  /** A request that a field sends before its form is submitted is an autosave or a validation, and is not irreversible. */
  private boolean isDraft(int index) {
    CandidateStep fill = moves.get(index);
    return fill.deed() == Deed.FILL
        && !fill.leaves()
        && moves.subList(index + 1, moves.size()).stream()
            .takeWhile(later -> later.entry().from().equals(fill.entry().from()))
            .anyMatch(CandidateStep::sendsForm);
  }

  /** A request that the site rejected has changed nothing. */
  private static boolean happened(Entry entry) {
    return entry.mutated() ? entry.landing().status() < 400 : entry.code() == null;
  }

  private void add(CandidateStep candidate) {
    if (moves.isEmpty() && candidate.deed() != Deed.NAVIGATE) {
      String start = candidate.entry().from().isEmpty() ? candidate.landing().url() : candidate.entry().from();
      moves.add(CandidateStep.navigate(start, new Landing(start, "", 0, true, null)));
    }
    switch (candidate.deed()) {
      case NAVIGATE -> {
        cutFrom(lastIndex(CandidateStep::lasts) + 1);
        moves.add(candidate);
      }
      case RETURN -> goBack(candidate);
      case ACCEPT -> confirmLast(candidate);
      case DISMISS -> cutFrom(Math.max(moves.size() - 1, 1));
      case FILL -> fill(candidate);
      default -> act(candidate);
    }
  }

  /** Drops the steps since the page was left. Earlier fills are kept, because going back restores them. */
  private void goBack(CandidateStep candidate) {
    int arrival = arrivalAt(candidate);
    if (arrival < 0) {
      add(CandidateStep.navigate(candidate.landing().url(), candidate.landing()));
      return;
    }
    int departure = arrival + 1;
    while (candidate.leaves() && departure < moves.size() && !moves.get(departure).leaves()) {
      departure++;
    }
    cutFrom(departure);
  }

  /** A confirmation dialog shows that the step before it is irreversible. */
  private void confirmLast(CandidateStep accept) {
    Entry asked = moves.remove(moves.size() - 1).entry();
    boolean acts = asked.type() != Deed.NAVIGATE;
    var confirmed =
        new Entry(
            asked.at(),
            asked.type(),
            asked.asked(),
            asked.control(),
            asked.value(),
            asked.url(),
            asked.from(),
            accept.landing(),
            acts,
            null);
    moves.add(new CandidateStep(confirmed, acts, false));
  }

  /** A second value for a field corrects the first, and a second search replaces the first. */
  private void fill(CandidateStep candidate) {
    int earlier = lastIndex(other -> other.deed() == Deed.FILL && other.hasSameControl(candidate));
    if (earlier > lastIndex(CandidateStep::lasts)) {
      Control control = candidate.control();
      if (control != null && control.form() != null && control.form().search()) {
        cutFrom(earlier);
      } else if (earlier > lastIndex(other -> other.deed() != Deed.FILL && !other.onlyLooks())) {
        moves.remove(earlier);
      }
    }
    moves.add(candidate);
  }

  private void act(CandidateStep candidate) {
    moves.removeIf(earlier -> earlier.hasSameControl(candidate) && wasHeldBack(earlier));
    boolean isLink = candidate.deed() == Deed.CLICK && !candidate.name().isEmpty() && !candidate.irreversible();
    int arrival = isLink && candidate.leaves() && !candidate.lasts() ? arrivalAt(candidate) : -1;
    if (arrival >= 0) {
      cutFrom(arrival + 1);
    } else {
      moves.add(candidate);
    }
  }

  /** The browser does not submit a form with a missing field, although the click succeeds. */
  private static boolean wasHeldBack(CandidateStep candidate) {
    Control control = candidate.control();
    return candidate.irreversible()
        && control != null
        && control.form() != null
        && !candidate.entry().mutated()
        && !candidate.leaves();
  }

  /** The index of the first step that loaded the page on which {@code candidate} ends, or -1. The search starts at the last step with a lasting effect. */
  private int arrivalAt(CandidateStep candidate) {
    UrlParts page = UrlParts.of(candidate.landing().url());
    for (int i = Math.max(lastIndex(CandidateStep::lasts), 0); i < moves.size(); i++) {
      CandidateStep earlier = moves.get(i);
      if (earlier.leaves() && UrlParts.of(earlier.landing().url()).equals(page)) {
        return i;
      }
    }
    return -1;
  }

  private int lastIndex(Predicate<CandidateStep> test) {
    int index = moves.size() - 1;
    while (index >= 0 && !test.test(moves.get(index))) {
      index--;
    }
    return index;
  }

  private void cutFrom(int index) {
    moves.subList(index, moves.size()).clear();
  }
}
