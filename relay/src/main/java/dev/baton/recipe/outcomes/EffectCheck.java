package dev.baton.recipe.outcomes;

import com.google.common.collect.Sets;
import dev.baton.protocol.Effects;
import dev.baton.protocol.Effects.Message;
import dev.baton.protocol.Effects.Tone;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Compares what a step caused with what it caused when it was recorded.
 *
 * @param values the run's values, by parameter name
 */
public record EffectCheck(Recipe recipe, Map<String, String> values) {
  /** The share of their words that two messages have in common if they say the same. */
  private static final double MIN_OVERLAP = 0.6;

  /** The "t" is that of "wasn't". */
  private static final Set<String> NEGATIONS = Set.of("not", "no", "never", "nothing", "t", "0");

  /** Why a step did not work. {@code reason} can quote the page. */
  public record Problem(String reason, Verdict verdict) {}

  public Optional<Problem> problemOf(Step step, Effects seen, List<Step> later) {
    boolean isLast = later.stream().allMatch(each -> each.action().isReadOrWait());
    boolean isReadLater = later.stream().anyMatch(each -> each.action().reads());
    ExpectedEffects expected = step.expects();
    // A page may show an error whenever it loads, which only a recording could tell.
    boolean judgesMessages =
        step.action() == Step.Action.NAVIGATE
            ? isLast && expected != null
            : step.irreversible() || isLast || (expected != null && !seen.loaded());
    Optional<Problem> refusal = judgesMessages ? refusalIn(seen.messages()) : Optional.empty();
    if (refusal.isPresent()) {
      return refusal;
    }
    // An address that is made of an input may not exist. The last page has a check of its own.
    boolean isMissing = !isLast && step.url().contains("{") && seen.rejectedWith() == 404;
    if (isMissing || (step.irreversible() && seen.rejectedWith() > 0)) {
      return problem(
          "the site answered its request with HTTP " + seen.rejectedWith(), Verdict.REFUSED);
    }
    if (step.action() == Step.Action.CLICK
        && !seen.changed()
        && (expected == null || !expected.invisible())
        && (step.irreversible() || (isLast && !isReadLater))) {
      return problem("its click changed nothing", Verdict.DOUBTFUL);
    }
    if (step.action() == Step.Action.DRAG
        && !seen.changed()
        && (expected == null || !expected.invisible())) {
      return problem("its drag moved nothing", Verdict.DOUBTFUL);
    }
    return expected == null
        ? Optional.empty()
        : missingEffect(expected, seen).map(reason -> new Problem(reason, Verdict.DOUBTFUL));
  }

  /**
   * An error that the recording did not show. So is an unknown alert, unless a success is shown.
   */
  public Optional<Problem> refusalIn(List<Message> messages) {
    List<ExpectedEffects> recorded =
        recipe.steps().stream().map(Step::expects).filter(Objects::nonNull).toList();
    List<String> usual = recorded.stream().flatMap(each -> each.usualMessages().stream()).toList();
    boolean distrustsAlerts =
        !recorded.isEmpty() && messages.stream().noneMatch(each -> each.tone() == Tone.SUCCESS);
    return messages.stream()
        .filter(each -> each.tone() == Tone.ERROR || (each.tone() == Tone.ALERT && distrustsAlerts))
        .filter(each -> usual.stream().noneMatch(template -> saysTheSame(template, each)))
        .findFirst()
        .map(each -> new Problem("the page says “" + each.text() + "”", Verdict.REFUSED));
  }

  private Optional<String> missingEffect(ExpectedEffects expected, Effects seen) {
    if (expected.request() && !seen.wrote()) {
      return Optional.of("it sent nothing to the site, as it did when it was recorded");
    }
    if (expected.download() && seen.downloads().isEmpty()) {
      return Optional.of("no download began");
    }
    if (expected.newTab() && seen.opened().isEmpty()) {
      return Optional.of("no new tab opened");
    }
    if (!expected.message().isEmpty()
        && seen.messages().stream().noneMatch(each -> saysTheSame(expected.message(), each))) {
      return Optional.of(
          "the page was not seen to confirm it with “%s”%s"
              .formatted(
                  Template.fillText(expected.message(), values),
                  seen.messages().stream()
                      .findFirst()
                      .map(each -> ", and says “" + each.text() + "”")
                      .orElse("")));
    }
    return Optional.empty();
  }

  private boolean saysTheSame(String template, Message message) {
    Set<String> expected = wordsOf(Template.fillText(template, values));
    Set<String> seen = wordsOf(message.text());
    return !expected.isEmpty()
        && Sets.intersection(expected, NEGATIONS).equals(Sets.intersection(seen, NEGATIONS))
        && 2.0 * Sets.intersection(expected, seen).size() / (expected.size() + seen.size())
            >= MIN_OVERLAP;
  }

  /** Numbers are counts and ids, which differ from run to run. A count of zero is kept. */
  private static Set<String> wordsOf(String text) {
    return Set.copyOf(Spelling.wordsOf(text.replaceAll("[1-9]\\d*", "1")));
  }

  private static Optional<Problem> problem(String reason, Verdict verdict) {
    return Optional.of(new Problem(reason, verdict));
  }
}
