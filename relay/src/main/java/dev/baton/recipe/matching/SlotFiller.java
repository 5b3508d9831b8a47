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
  private static final int BEAM_WIDTH = 24;

  /** A value is certain if every assignment with another value scores this much lower. */
  private static final double CERTAINTY_MARGIN = 0.45;

  private record Option(Span span, double score) {}

  private record Assignment(Map<Slot, Span> spans, double score) {
    boolean hasRoomFor(Span span) {
      return spans.values().stream().noneMatch(span::overlaps);
    }

    Assignment with(Slot slot, Option option) {
      var more = new HashMap<>(spans);
      more.put(slot, option.span());
      return new Assignment(more, score + option.score());
    }
  }

  private SlotFiller() {}

  static List<Filling> of(Phrase task, SlottedWording template, boolean[] taken) {
    if (template.slots().isEmpty()) {
      return List.of();
    }
    Map<Span, Double> spans = Spans.find(task, template, taken);
    List<Assignment> assignments = List.of(new Assignment(Map.of(), 0));
    for (Slot slot : template.slots()) {
      var next = new ArrayList<>(assignments);
      for (Option option : options(new SlotFit(task, template.phrase(), slot), spans)) {
        assignments.stream()
            .filter(assignment -> assignment.hasRoomFor(option.span()))
            .forEach(assignment -> next.add(assignment.with(slot, option)));
      }
      next.sort(comparingDouble(Assignment::score).reversed());
      assignments = next.subList(0, Math.min(BEAM_WIDTH, next.size()));
    }
    Assignment best = assignments.get(0);
    List<Assignment> rivals =
        assignments.stream()
            .filter(assignment -> assignment.score() > best.score() - CERTAINTY_MARGIN)
            .toList();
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
