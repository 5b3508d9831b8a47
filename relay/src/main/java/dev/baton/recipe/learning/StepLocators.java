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
    List<String> own =
        control.locators().stream().flatMap(l -> values.toLocatorTemplate(l).stream()).toList();
    // The text of a read element is the answer and differs every time, so the element is not
    // located by name.
    List<String> byRow = rowLocators(control, values);
    if (step.action() == Step.Action.READ) {
      return step.withLocators(
          byRow.isEmpty() ? own.stream().filter(l -> !l.startsWith("role=")).toList() : byRow,
          null);
    }
    Fingerprint fingerprint = fingerprintOf(control.traits(), values);
    boolean takesText =
        step.action() == Step.Action.FILL
            && !control.traits().role().matches(".*(checkbox|radio|switch)");
    List<String> byName =
        takesText || step.action() == Step.Action.UPLOAD
            ? List.of()
            : nameLocators(control, values);
    // Where a parameter chose the element, any other locator would find the recorded one.
    List<String> locators = !byName.isEmpty() ? byName : !byRow.isEmpty() ? byRow : own;
    return locators.isEmpty() ? step : step.withLocators(locators, fingerprint);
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
    String byText = control.traits().tag() + ":text-is(" + quoted + ")";
    return Stream.of(
            role.equals("generic") ? "text=" + quoted : "role=" + role + "[name=" + quoted + "]",
            item == null ? byText : item.rows() + " " + byText)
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
    String name = step.irreversible() ? step.description() : "";
    var fingerprint = new Fingerprint(traits.tag(), traits.role(), name, "", "", "", "", List.of());
    Step described = step.withDescription(Step.BY_POSITION + (name.isEmpty() ? "" : ": " + name));
    return all.stream()
        .flatMap(locator -> values.toLocatorTemplate(locator).stream())
        .findFirst()
        .map(position -> described.withLocators(List.of(position), fingerprint));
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
