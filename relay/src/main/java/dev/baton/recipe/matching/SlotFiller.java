package dev.baton.recipe.matching;

import static java.util.Comparator.comparingDouble;

import dev.baton.recipe.matching.Alignment.Filling;
import dev.baton.recipe.matching.SlottedWording.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Assigns the words of a reworded task to a wording's slots, by beam search. */
final class SlotFiller {
  private static final int SPANS_PER_SLOT = 8;
  private static final int BEAM = 24;

  /** A value is certain if every assignment with a different value scores at least this much lower. */
  private static final double LEAD = 0.45;

  private record Option(Span span, double score) {}

  private record Reading(Map<Slot, Span> spans, double score) {
    boolean hasRoomFor(Span span) {
      return spans.values().stream().noneMatch(span::overlaps);
    }

    Reading with(Slot slot, Option option) {
      var more = new HashMap<>(spans);
      more.put(slot, option.span());
      return new Reading(more, score + option.score());
    }
  }

  private SlotFiller() {}

  static List<Filling> of(Phrase task, SlottedWording template, boolean[] taken) {
    if (template.slots().isEmpty()) {
      return List.of();
    }
    Map<Span, Double> spans = Spans.in(task, template, taken);
    List<Reading> assignments = List.of(new Reading(Map.of(), 0));
    for (Slot slot : template.slots()) {
      var next = new ArrayList<>(assignments);
      for (Option option : options(new SlotFit(task, template.phrase(), slot), spans)) {
        assignments.stream()
            .filter(assignment -> assignment.hasRoomFor(option.span()))
            .forEach(assignment -> next.add(assignment.with(slot, option)));
      }
      next.sort(comparingDouble(Reading::score).reversed());
      assignments = next.subList(0, Math.min(BEAM, next.size()));
    }
    Reading best = assignments.get(0);
    List<Reading> rivals =
        assignments.stream().filter(assignment -> assignment.score() > best.score() - LEAD).toList();
    var fillings = new ArrayList<Filling>();
    for (Slot slot : template.slots()) {
      Span span = best.spans().get(slot);
      if (span != null) {
        boolean certain = rivals.stream().allMatch(rival -> span.equals(rival.spans().get(slot)));
        fillings.add(new Filling(slot, span, certain));
      }
    }
    return fillings;
  }

  private static List<Option> options(SlotFit cues, Map<Span, Double> spans) {
    var options = new ArrayList<Option>();
    spans.forEach(
        (span, spanScore) -> {
          double cueScore = cues.score(span);
          // A high span score is not enough: some cue must link the span to this slot.
          if (cueScore > -1 && cueScore + spanScore > 0) {
            options.add(new Option(span, cueScore + spanScore));
          }
        });
    options.sort(comparingDouble(Option::score).reversed());
    return options.subList(0, Math.min(SPANS_PER_SLOT, options.size()));
  }
}
