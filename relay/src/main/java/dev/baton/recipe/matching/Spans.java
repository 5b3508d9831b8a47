package dev.baton.recipe.matching;

import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the spans of a task that could be a value, and scores how natural their boundaries are. */
final class Spans {
  private static final int MAX_WORDS = 40;
  private static final double IMPOSSIBLE = Double.NEGATIVE_INFINITY;

  private final Phrase task;
  private final boolean[] taken;
  private final boolean[] label;

  private Spans(Phrase task, SlottedWording template, boolean[] taken) {
    this.task = task;
    this.taken = taken;
    label = new boolean[task.size()];
    task.positions()
        .filter(at -> !task.get(at).looksLikeValue())
        .forEach(
            at ->
                label[at] =
                    task.isLabel(at)
                        || template.slots().stream()
                            .anyMatch(slot -> SlotFit.isNameWord(slot, task, at)));
  }

  /** Words that are {@code taken}, because they match the wording, are never part of a value. */
  static Map<Span, Double> find(Phrase task, SlottedWording template, boolean[] taken) {
    var finder = new Spans(task, template, taken);
    var spans = new LinkedHashMap<Span, Double>();
    for (int from = 0; from < task.size(); from++) {
      if (task.get(from).isQuoted()) {
        int to = from;
        boolean free = true;
        for (; to < task.size() && task.get(to).quote() == task.get(from).quote(); to++) {
          free &= !taken[to];
        }
        if (free) {
          spans.put(new Span(from, to), 1.0);
        }
        from = to - 1;
      } else {
        finder.addStartingAt(from, spans);
      }
    }
    return spans;
  }

  private void addStartingAt(int from, Map<Span, Double> spans) {
    double score = isEdgeWord(from) ? boundaryScore(from, from - 1) : IMPOSSIBLE;
    boolean hasContent = from > 0 && label[from - 1];
    for (int at = from; score > IMPOSSIBLE && at < from + MAX_WORDS && isFree(at); at++) {
      score += wordScore(at, at == from);
      double whole = score + (isEdgeWord(at) ? boundaryScore(at, at + 1) : IMPOSSIBLE);
      hasContent |= isEdgeWord(at) && !label[at] && !task.isGeneric(at);
      if (whole > IMPOSSIBLE && hasContent) {
        spans.put(new Span(from, at + 1), whole);
      }
      if (task.endsSentence(at)) {
        break;
      }
    }
  }

  /** Positive for a content word; negative for a label, preposition, conjunction or pause. */
  private double wordScore(int at, boolean first) {
    Token token = task.get(at);
    double pause = token.afterPause() && !first ? -0.6 : 0;
    if (label[at]) {
      return pause - 0.6;
    }
    if (token.is(FunctionWordRole.PREPOSITION)
        || token.is(FunctionWordRole.CONJUNCTION)
        || task.isGeneric(at)) {
      return pause - 0.2;
    }
    return pause + (task.isContent(at) ? 0.4 : 0);
  }

  /** The score, zero or negative, of a span boundary between two adjacent words. */
  private double boundaryScore(int inside, int outside) {
    if (!isFree(outside) || task.get(Math.max(inside, outside)).afterPause()) {
      return 0;
    }
    if (label[outside] || task.isVerb(outside) || (outside < inside && task.isGeneric(outside))) {
      return 0;
    }
    if (!task.isContent(outside)) {
      return task.get(outside).looksLikeValue() ? -1.5 : -0.2;
    }
    return task.get(inside).looksLikeValue() == task.get(outside).looksLikeValue()
        ? IMPOSSIBLE
        : -1.2;
  }

  private boolean isEdgeWord(int at) {
    return task.isContent(at) || task.get(at).looksLikeValue();
  }

  private boolean isFree(int at) {
    return at >= 0
        && at < task.size()
        && !taken[at]
        && !task.get(at).isQuoted()
        && (task.clauses.isEmpty()
            || !task.isVerb(at)
            || !task.clauses.get(0).positions().contains(at));
  }
}
