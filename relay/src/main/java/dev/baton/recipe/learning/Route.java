package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Landing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The way through a journal that is left once failed commands and detours are taken out. */
final class Route {
  private final List<CandidateStep> moves = new ArrayList<>();

  private Route() {}

  /** Starts with a navigation, unless it is empty. */
  static List<CandidateStep> through(List<Entry> entries) {
    var route = new Route();
    SignInSteps.collapse(entries.stream().filter(Route::happened).map(CandidateStep::of).toList())
        .forEach(route::add);
    int lastAction = route.lastIndex(move -> !move.onlyLooks());
    int lastRead = route.lastIndex(move -> move.deed() == Deed.READ);
    var kept = new ArrayList<CandidateStep>();
    for (int i = 0; i < route.moves.size(); i++) {
      // What was read on the way told the agent where to go. Only the last reading is the answer.
      if (route.moves.get(i).deed() != Deed.READ || (i == lastRead && i > lastAction)) {
        kept.add(route.isDraft(i) ? route.moves.get(i).asReversible() : route.moves.get(i));
      }
    }
    return kept;
  }

  /** What a field sends before its form is submitted is a draft or a check, and not the deed. */
  private boolean isDraft(int index) {
    CandidateStep fill = moves.get(index);
    return fill.deed() == Deed.FILL
        && !fill.leaves()
        && moves.subList(index + 1, moves.size()).stream()
            .takeWhile(later -> later.entry().from().equals(fill.entry().from()))
            .anyMatch(CandidateStep::sendsForm);
  }

  /** A form that the site turned down has changed nothing. */
  private static boolean happened(Entry entry) {
    return entry.mutated() ? entry.landing().status() < 400 : entry.code() == null;
  }

  private void add(CandidateStep move) {
    if (moves.isEmpty() && move.deed() != Deed.NAVIGATE) {
      String start = move.entry().from().isEmpty() ? move.landing().url() : move.entry().from();
      moves.add(CandidateStep.navigate(start, new Landing(start, "", 0, true, null)));
    }
    switch (move.deed()) {
      case NAVIGATE -> {
        cutFrom(lastIndex(CandidateStep::lasts) + 1);
        moves.add(move);
      }
      case RETURN -> goBack(move);
      case ACCEPT -> confirmLast(move);
      case DISMISS -> cutFrom(Math.max(moves.size() - 1, 1));
      case FILL -> fill(move);
      default -> act(move);
    }
  }

  /** What was filled in before leaving is still there after going back. */
  private void goBack(CandidateStep move) {
    int arrival = arrivalAt(move);
    if (arrival < 0) {
      add(CandidateStep.navigate(move.landing().url(), move.landing()));
      return;
    }
    int departure = arrival + 1;
    while (move.leaves() && departure < moves.size() && !moves.get(departure).leaves()) {
      departure++;
    }
    cutFrom(departure);
  }

  /** A site that asks "Are you sure?" has said that the step is irreversible. */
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
  private void fill(CandidateStep move) {
    int earlier = lastIndex(other -> other.deed() == Deed.FILL && other.hasSameControl(move));
    if (earlier > lastIndex(CandidateStep::lasts)) {
      Control control = move.control();
      if (control != null && control.form() != null && control.form().search()) {
        cutFrom(earlier);
      } else if (earlier > lastIndex(other -> other.deed() != Deed.FILL && !other.onlyLooks())) {
        moves.remove(earlier);
      }
    }
    moves.add(move);
  }

  private void act(CandidateStep move) {
    moves.removeIf(earlier -> earlier.hasSameControl(move) && wasHeldBack(earlier));
    boolean isLink = move.deed() == Deed.CLICK && !move.name().isEmpty() && !move.irreversible();
    int arrival = isLink && move.leaves() && !move.lasts() ? arrivalAt(move) : -1;
    if (arrival >= 0) {
      cutFrom(arrival + 1);
    } else {
      moves.add(move);
    }
  }

  /** The browser holds back a form with a field missing, although the click went through. */
  private static boolean wasHeldBack(CandidateStep move) {
    Control control = move.control();
    return move.irreversible()
        && control != null
        && control.form() != null
        && !move.entry().mutated()
        && !move.leaves();
  }

  /** Where the route first came to the page that {@code move} ends on, if nothing since lasts. */
  private int arrivalAt(CandidateStep move) {
    UrlParts page = UrlParts.of(move.landing().url());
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
