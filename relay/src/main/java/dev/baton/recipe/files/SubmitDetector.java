package dev.baton.recipe.files;

import dev.baton.recipe.SearchWording;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.files.RecordedStep.Kind;
import dev.baton.recipe.learning.Spelling;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Decides which steps of a recording may change something. A recording does not list a step's
 * requests, so any step that may submit a form is irreversible, unless the form is evidently a
 * lookup.
 */
final class SubmitDetector {
  private static final Pattern SAVE_WORDS =
      Pattern.compile("\\b(?:save|add to|speichern|enregistrer|guardar)\\b");

  /** On a link, these words only open the form. */
  private static final Pattern CREATE_WORDS =
      Pattern.compile("\\b(?:create|post|add|upload|check ?out|book|register|sign up)\\b");

  /** These words are also used on the buttons of read-only forms. */
  private static final Pattern SUBMIT_WORDS =
      Pattern.compile("\\b(?:submit|update|apply|finish|(?:ab)?senden|envoyer|valider|enviar)\\b");

  private static final Pattern NAVIGATION_WORDS =
      Pattern.compile("menu|\\bnav|dropdown|cookie|consent");

  private static final Pattern EXPORT_WORDS = Pattern.compile("(export|download)\\b.*|csv|pdf");

  /** The steps on the current page that entered text. */
  private final List<RecordedStep> fields = new ArrayList<>();

  /** A click or a key may have ticked a box or chosen an option: a recording has no field types. */
  private boolean mayHaveTicked;

  /** Call for each step in order. */
  boolean maySubmit(RecordedStep step) {
    boolean submits =
        (step.isClick() || step.presses("Space"))
            ? clickSubmits(step)
            : step.presses(".*(Control|Meta|Alt).*\\+(Enter|s)")
                || (step.presses(".*Enter") && (mayHaveTicked || isFilled()) && !isLookUp(step));
    if (step.loaded() != null || step.kind() == Kind.HANDOFF) {
      fields.clear();
      mayHaveTicked = false;
    } else if (step.entersText()) {
      mayHaveTicked &= !step.selectors().isSearchBox();
      fields.add(step);
    } else if (step.isClick() || step.presses("Space|.*Tab")) {
      mayHaveTicked |=
          !step.selectors().role().matches("link|button|tab")
              && !NAVIGATION_WORDS.matcher(step.selectors().words()).find();
    }
    return submits;
  }

  private boolean clickSubmits(RecordedStep click) {
    Selectors target = click.selectors();
    String words = target.label() + " " + target.name();
    String label = TextHeuristics.foldedWords(target.label().isEmpty() ? words : target.label());
    boolean leaves = click.loaded() != null;
    boolean followsLink = leaves && target.role().equals("link");
    if (TextHeuristics.readsIrreversible(words) || hasVerb(label, SAVE_WORDS, leaves)) {
      return true;
    }
    boolean isTab = target.role().equals("tab") || target.name().matches("(?i).+[-_]tab");
    if (isTab || (!leaves && EXPORT_WORDS.matcher(label).matches())) {
      return false;
    }
    if (!followsLink && hasVerb(label, CREATE_WORDS, leaves)) {
      return true;
    }
    boolean searches =
        SearchWording.isSearchBox("", words) || (leaves && !fields.isEmpty() && !mayHaveTicked);
    boolean sends =
        hasVerb(label, SUBMIT_WORDS, leaves)
            || (leaves && (mayHaveTicked || target.role().equals("button")));
    return !isLookUp(click) && (isFilled() || (sends && !searches && !followsLink));
  }

  /** If the click loads a page, its label may be a headline, so only a leading verb counts. */
  private static boolean hasVerb(String label, Pattern verbs, boolean leaves) {
    return verbs
        .matcher(label)
        .results()
        .anyMatch(verb -> !leaves || label.substring(0, verb.start()).matches("|yes |.* and "));
  }

  private boolean isFilled() {
    return fields.stream().anyMatch(field -> !field.selectors().isSearchBox());
  }

  /** Whether every value of the form appears in the query of the URL that the step loads. */
  private boolean isLookUp(RecordedStep step) {
    List<String> query =
        UrlParts.of(step.loaded() == null ? "" : step.loaded().url()).query().stream()
            .map(field -> PercentEncoding.decode(field.value()))
            .toList();
    return !fields.isEmpty()
        && fields.stream()
            .allMatch(
                field -> query.stream().anyMatch(sent -> Spelling.occursIn(sent, field.value())));
  }
}
