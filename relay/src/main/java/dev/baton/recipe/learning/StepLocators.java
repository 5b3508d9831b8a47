package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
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
    if (step.action() == Step.Action.READ) {
      return step.withLocators(own.stream().filter(l -> !l.startsWith("role=")).toList(), null);
    }
    Fingerprint fingerprint = fingerprintOf(control.traits(), values);
    List<String> picked =
        step.action() == Step.Action.FILL ? List.of() : parameterLocators(control, values);
    List<String> locators = picked.isEmpty() ? own : picked;
    return locators.isEmpty() ? step : step.withLocators(locators, fingerprint);
  }

  /** Locators with the parameter that chose the element. Others would find the recorded one. */
  private static List<String> parameterLocators(Control control, JournalValues values) {
    Control.Item item = control.item();
    Optional<String> name =
        values.toTextTemplate(control.traits().name()).filter(StepLocators::isOneValue);
    if (name.isPresent()) {
      String quoted = Template.quote(name.get());
      String role = control.traits().role();
      String byText = control.traits().tag() + ":text-is(" + quoted + ")";
      return Stream.of(
              role.equals("generic") ? "text=" + quoted : "role=" + role + "[name=" + quoted + "]",
              item == null ? byText : item.rows() + " " + byText)
          .filter(locator -> values.isValueFree(Template.replaceParameters(locator, " ")))
          .toList();
    }
    if (item == null || !values.isValueFree(item.rows() + " " + item.inner())) {
      return List.of();
    }
    return item.texts().stream()
        .flatMap(text -> values.toTextTemplate(text).filter(StepLocators::isOneValue).stream())
        .limit(1)
        .map(
            text ->
                "%s:has(:text-is(%s)) %s"
                    .formatted(item.rows(), Template.quote(text), item.inner()))
        .toList();
  }

  private static boolean isOneValue(String template) {
    return Template.namesIn(template).size() == 1
        && Spelling.wordsOf(Template.replaceParameters(template, "")).isEmpty();
  }

  /** For an entry of a list that depends on the inputs, such as the first search result. */
  static Step byPosition(Step step, Control control) {
    List<String> positions = step.locators().stream().filter(l -> l.contains(":nth-")).toList();
    Control.Traits traits = control.traits();
    var fingerprint = new Fingerprint(traits.tag(), traits.role(), "", "", "", "", "", List.of());
    return positions.isEmpty() ? step : step.withLocators(positions, fingerprint);
  }

  private static @Nullable Fingerprint fingerprintOf(Control.Traits traits, JournalValues values) {
    if (traits.tag().isEmpty()) {
      return null;
    }
    String href = traits.href().isEmpty() ? "" : values.toUrlTemplate(traits.href()).toString();
    return new Fingerprint(
        traits.tag(),
        traits.role(),
        values.toTextTemplate(traits.name()).orElse(""),
        values.isValueFree(traits.id()) ? traits.id() : "",
        values.toTextTemplate(traits.text()).orElse(""),
        values.isValueFree(traits.field()) ? traits.field() : "",
        values.isValueFree(PercentEncoding.decode(Template.replaceParameters(href, " ")))
            ? href
            : "",
        traits.neighbours().stream()
            .flatMap(text -> values.toTextTemplate(text).stream())
            .toList());
  }
}
