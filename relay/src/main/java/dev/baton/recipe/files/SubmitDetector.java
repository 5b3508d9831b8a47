package dev.baton.recipe.files;

import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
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
      Pattern.compile("(?i)menu|\\bnav|dropdown|cookie|consent");

  /** What has been entered on the current page. */
  private enum FormState {
    UNTOUCHED,
    SEARCH,
    /** A click may have ticked a checkbox or chosen an option: a recording has no field types. */
    TICKED,
    FILLED
  }

  private final TypedValues typed;
  private FormState form = FormState.UNTOUCHED;

  SubmitDetector(TypedValues typed) {
    this.typed = typed;
  }

  /** Call for each step in order, after adding its value to the {@link TypedValues}. */
  boolean isIrreversible(RecordedStep step) {
    boolean sends =
        step.is("click")
            ? clickSubmits(step)
            : step.presses("Enter") && hasEntries() && !putsValuesInQuery(step);
    form = formStateAfter(step);
    return sends;
  }

  /** Call after a handoff, in which the person submitted whatever was filled in. */
  void reset() {
    form = FormState.UNTOUCHED;
  }

  private boolean clickSubmits(RecordedStep click) {
    Selectors target = click.selectors();
    String words = target.label() + " " + target.name();
    boolean leaves = click.destination().isPresent();
    boolean followsLink = leaves && target.hasRole("link");
    if (TextHeuristics.readsIrreversible(words)
        || labelHasVerb(click, SAVE_WORDS)
        || (!followsLink && labelHasVerb(click, CREATE_WORDS))) {
      return true;
    }
    if (putsValuesInQuery(click)) {
      return false;
    }
    if (form == FormState.FILLED) {
      return true;
    }
    boolean searches = SearchWording.isSearchBox("", words) || (leaves && form == FormState.SEARCH);
    return !searches
        && !followsLink
        && (labelHasVerb(click, SUBMIT_WORDS)
            || (leaves && (hasEntries() || target.hasRole("button"))));
  }

  /** If the click loads a page, its label may be a headline, so only a leading verb counts. */
  private boolean labelHasVerb(RecordedStep click, Pattern verbs) {
    String label =
        TextHeuristics.foldedWords(
            Template.replaceParameters(typed.toTextTemplate(click.selectors().label()), " "));
    return verbs
        .matcher(label)
        .results()
        .anyMatch(
            verb ->
                click.destination().isEmpty()
                    || label.substring(0, verb.start()).matches("|yes |.* and "));
  }

  private boolean hasEntries() {
    return form == FormState.TICKED || form == FormState.FILLED;
  }

  /** Whether every typed value appears in the query of the URL that the step loads. */
  private boolean putsValuesInQuery(RecordedStep step) {
    return form != FormState.UNTOUCHED
        && step.destination()
            .map(url -> Template.namesIn(typed.toUrlTemplate(url).replaceFirst("[^?]*", "")))
            .filter(names -> !names.isEmpty() && names.size() == typed.parameters().size())
            .isPresent();
  }

  private FormState formStateAfter(RecordedStep step) {
    if (step.is("navigate") || step.destination().isPresent()) {
      return FormState.UNTOUCHED;
    }
    if (form == FormState.FILLED) {
      return form;
    }
    if (step.is("change")) {
      return step.fillsSearchBox() ? FormState.SEARCH : FormState.FILLED;
    }
    Selectors target = step.selectors();
    boolean mayTick =
        step.is("click")
            && !target.hasRole("link")
            && !target.hasRole("button")
            && !NAVIGATION_WORDS.matcher(target.words()).find();
    return mayTick ? FormState.TICKED : form;
  }
}
