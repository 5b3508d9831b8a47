package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a step the locators and the fingerprint of an element, without the values of one run. */
public final class StepLocators {
  private StepLocators() {}

  /** Returns the step unchanged if every locator of the element contains a value. */
  public static Step addLocators(Step step, Control control, JournalValues values) {
    List<String> own = ownLocators(control, values);
    // The text of a read element is the answer and differs every time, so the element is not
    // located by name.
    List<String> byRow = rowLocators(control, values);
    if (step.action() == Step.Action.READ
        || step.action() == Step.Action.EXTRACT
        || (step.action() == Step.Action.TYPE && isNamedByContent(control))) {
      return step.withLocators(
          byRow.isEmpty() ? own.stream().filter(l -> !l.startsWith("role=")).toList() : byRow,
          null);
    }
    Fingerprint fingerprint = fingerprintOf(control.traits(), values);
    if (step.action() == Step.Action.DRAG) {
      Step.Element end = dragEnd(control, step.detailsOrNone().start() != null, values);
      return end.locators().isEmpty() ? step : step.withLocators(end.locators(), end.fingerprint());
    }
    boolean takesText =
        step.action().entersText() && !control.traits().role().matches(".*(checkbox|radio|switch)");
    List<String> byName =
        takesText || step.action() == Step.Action.UPLOAD
            ? List.of()
            : nameLocators(control, values);
    // Where a parameter chose the element, any other locator would find the recorded one.
    List<String> locators = !byName.isEmpty() ? byName : !byRow.isEmpty() ? byRow : own;
    return locators.isEmpty() ? step : step.withLocators(locators, fingerprint);
  }

  private static boolean isNamedByContent(Control control) {
    Control.Traits traits = control.traits();
    return !traits.text().isEmpty() && traits.name().equals(traits.text());
  }

  /**
   * An end of a drag. Only a value that is its whole name, or a text of its row, picks it.
   *
   * @param holdsOthers whether it is a list or a pane, whose text changes with what is in it
   */
  static Step.Element dragEnd(Control control, boolean holdsOthers, JournalValues values) {
    String name = values.toTextTemplate(control.traits().name()).orElse("");
    List<String> byRow = rowLocators(control, values);
    boolean isPickedByName = isOneValue(name) && !(holdsOthers && !byRow.isEmpty());
    List<String> locators =
        isPickedByName
            ? nameLocators(control, values)
            : byRow.isEmpty() ? ownLocators(control, values) : byRow;
    // Only a fingerprint can check what a position finds.
    boolean isByPosition = locators.stream().limit(1).anyMatch(each -> each.contains(":nth-"));
    boolean hasLastingName = isPickedByName || (byRow.isEmpty() && !(holdsOthers && !isByPosition));
    return hasLastingName
        ? new Step.Element(locators, fingerprintOf(control.traits(), values), name)
        : new Step.Element(locators, null, isNamedByContent(control) ? "" : name);
  }

  /** The address of a link to the next page is another on each page. */
  static Step.Element nextControl(Control control, JournalValues values) {
    return new Step.Element(
        ownLocators(control, values).stream().filter(each -> !each.contains("[href")).toList(),
        fingerprintOf(control.traits(), values),
        values.toTextTemplate(control.traits().name()).orElse(""));
  }

  private static List<String> ownLocators(Control control, JournalValues values) {
    return control.locators().stream().flatMap(l -> values.toLocatorTemplate(l).stream()).toList();
  }

  /** A button that only mentions a value, such as "Search for plums", is not chosen by it. */
  private static List<String> nameLocators(Control control, JournalValues values) {
    Control.Item item = control.item();
    Optional<String> name =
        values
            .toTextTemplate(control.traits().name())
            .filter(text -> !Template.namesIn(text).isEmpty())
            .filter(text -> isOneValue(text) || item != null || !control.isNavigation());
    if (name.isEmpty()) {
      return List.of();
    }
    String quoted = Template.quote(name.get());
    String role = control.traits().role();
    String hasText = ":text-is(" + quoted + ")";
    String tag = control.traits().tag();
    // An element without an inner selector is the row itself.
    String elements =
        item == null ? tag : item.inner().isEmpty() ? item.rows() : item.rows() + " " + tag;
    return Stream.of(
            role.equals("generic") ? "text=" + quoted : "role=" + role + "[name=" + quoted + "]",
            elements + hasText)
        .filter(locator -> values.isValueFree(Template.replaceParameters(locator, " ")))
        .toList();
  }

  private static List<String> rowLocators(Control control, JournalValues values) {
    Control.Item item = control.item();
    if (item == null || values.toLocatorTemplate(item.rows() + " " + item.inner()).isEmpty()) {
      return List.of();
    }
    return item.texts().stream()
        .flatMap(text -> values.toTextTemplate(text).stream())
        .filter(text -> !Template.namesIn(text).isEmpty())
        .sorted(Comparator.comparing(text -> !isOneValue(text)))
        .limit(1)
        .map(Template::quote)
        .map(text -> "%s:has(:text-is(%s)) %s".formatted(item.rows(), text, item.inner()).strip())
        .toList();
  }

  private static boolean isOneValue(String template) {
    return Template.namesIn(template).size() == 1
        && Spelling.wordsOf(Template.replaceParameters(template, "")).isEmpty();
  }

  /**
   * For an entry of a list that depends on the inputs, such as the first search result. A button's
   * name is the same in every row, and stays in the fingerprint.
   */
  static Optional<Step> byPosition(
      Step step, Control control, boolean fromEnd, JournalValues values) {
    Control.Item item = control.item();
    List<String> given = item == null ? null : item.positions();
    var all =
        new ArrayList<>(control.locators().stream().filter(l -> l.contains(":nth-")).toList());
    if (given != null && !given.isEmpty()) {
      all.add(0, given.get(fromEnd ? given.size() - 1 : 0));
    }
    Control.Traits traits = control.traits();
    boolean isDrag = step.action() == Step.Action.DRAG;
    String name = step.irreversible() && !isDrag ? step.description() : "";
    var fingerprint = new Fingerprint(traits.tag(), traits.role(), name, "", "", "", "", List.of());
    Step described = step.withDescription(Step.BY_POSITION + (name.isEmpty() ? "" : ": " + name));
    return all.stream()
        .flatMap(locator -> values.toLocatorTemplate(locator).stream())
        .findFirst()
        .map(position -> described.withLocators(List.of(position), isDrag ? null : fingerprint));
  }

  private static @Nullable Fingerprint fingerprintOf(Control.Traits traits, JournalValues values) {
    if (traits.tag().isEmpty()) {
      return null;
    }
    String href = traits.href().isEmpty() ? "" : values.toUrlTemplate(traits.href()).toString();
    String fixedPart = PercentEncoding.decode(Template.replaceParameters(href, " "));
    return new Fingerprint(
        traits.tag(),
        traits.role(),
        values.toTextTemplate(traits.name()).orElse(""),
        values.isValueFree(traits.id()) ? traits.id() : "",
        values.toTextTemplate(traits.text()).orElse(""),
        values.isValueFree(traits.field()) ? traits.field() : "",
        values.isValueFree(fixedPart) ? href : "",
        traits.neighbours().stream()
            .flatMap(text -> values.toTextTemplate(text).stream())
            .toList());
  }
}
