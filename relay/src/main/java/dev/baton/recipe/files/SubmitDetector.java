package dev.baton.recipe.files;

import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import java.util.regex.Pattern;

/**
 * Tells which steps of a recording may change something. A recording does not say which requests a
 * step caused, so whatever may send a form is taken to, unless the form is seen to be a look-up.
 */
final class SubmitDetector {
  private static final Pattern STORES =
      Pattern.compile("\\b(?:save|add to|speichern|enregistrer|guardar)\\b");

  /** On a link these words only lead to the form. */
  private static final Pattern MAKES =
      Pattern.compile("\\b(?:create|post|add|upload|check ?out|book|register|sign up)\\b");

  /** These words also send a look-up. */
  private static final Pattern SUBMITS =
      Pattern.compile("\\b(?:submit|update|apply|finish|(?:ab)?senden|envoyer|valider|enviar)\\b");

  private static final Pattern FURNITURE =
      Pattern.compile("(?i)menu|\\bnav|dropdown|cookie|consent");

  /** What has been done to the fields of the page at hand. */
  private enum Form {
    UNTOUCHED,
    SEARCH,
    /** Something was clicked that may be a box or an option: a recording has no field types. */
    TICKED,
    FILLED
  }

  private final TypedValues typed;
  private Form form = Form.UNTOUCHED;

  SubmitDetector(TypedValues typed) {
    this.typed = typed;
  }

  /** Takes the steps in order, each after its value has been noted. */
  boolean isIrreversible(RecordedStep step) {
    boolean sends =
        step.is("click")
            ? clickSends(step)
            : step.presses("Enter") && hasEntries() && !showsValues(step);
    form = after(step);
    return sends;
  }

  /** The person has sent whatever was filled in. */
  void startAfresh() {
    form = Form.UNTOUCHED;
  }

  private boolean clickSends(RecordedStep click) {
    Selectors target = click.selectors();
    String words = target.label() + " " + target.name();
    boolean leaves = click.destination().isPresent();
    boolean followsLink = leaves && target.hasRole("link");
    if (TextHeuristics.readsIrreversible(words)
        || says(click, STORES)
        || (!followsLink && says(click, MAKES))) {
      return true;
    }
    if (showsValues(click)) {
      return false;
    }
    if (form == Form.FILLED) {
      return true;
    }
    boolean searches = SearchWording.isBox("", words) || (leaves && form == Form.SEARCH);
    return !searches
        && !followsLink
        && (says(click, SUBMITS) || (leaves && (hasEntries() || target.hasRole("button"))));
  }

  /** What loads a page may be a headline, so there only a leading verb counts. */
  private boolean says(RecordedStep click, Pattern verbs) {
    String label =
        TextHeuristics.foldedWords(Template.blank(typed.inText(click.selectors().label()), " "));
    return verbs
        .matcher(label)
        .results()
        .anyMatch(
            verb ->
                click.destination().isEmpty()
                    || label.substring(0, verb.start()).matches("|yes |.* and "));
  }

  private boolean hasEntries() {
    return form == Form.TICKED || form == Form.FILLED;
  }

  /** Whether all that was typed shows in the query of the URL that the step leads to. */
  private boolean showsValues(RecordedStep step) {
    return form != Form.UNTOUCHED
        && step.destination()
            .map(url -> Template.namesIn(typed.inUrl(url).replaceFirst("[^?]*", "")))
            .filter(names -> !names.isEmpty() && names.size() == typed.parameters().size())
            .isPresent();
  }

  private Form after(RecordedStep step) {
    if (step.is("navigate") || step.destination().isPresent()) {
      return Form.UNTOUCHED;
    }
    if (form == Form.FILLED) {
      return form;
    }
    if (step.is("change")) {
      return step.fillsSearchBox() ? Form.SEARCH : Form.FILLED;
    }
    Selectors target = step.selectors();
    boolean mayTick =
        step.is("click")
            && !target.hasRole("link")
            && !target.hasRole("button")
            && !FURNITURE.matcher(target.words()).find();
    return mayTick ? Form.TICKED : form;
  }
}
