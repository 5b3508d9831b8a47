package dev.baton.recipe.crawling;

import com.google.common.base.Ascii;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.select.Selector;

/** One field or button of a form, as its markup describes it. */
record FormControl(Element element) {
  private static final Set<String> TEXT_TYPES =
      Set.of("text", "search", "number", "date", "url", "textarea");
  private static final Set<String> SENSITIVE_TYPES = Set.of("password", "file", "email", "tel");

  String name() {
    return element.attr("name");
  }

  String type() {
    String given = Ascii.toLowerCase(element.attr("type").strip());
    return switch (element.normalName()) {
      case "input" -> given.isEmpty() ? "text" : given;
      case "button" -> given.isEmpty() ? "submit" : given;
      default -> element.normalName();
    };
  }

  boolean isTextField() {
    return TEXT_TYPES.contains(type())
        && !name().isEmpty()
        && !element.hasAttr("readonly")
        && !element.hasAttr("hidden");
  }

  /** Whether this field shows that its form signs in, signs up or sends data, even by GET. */
  boolean isSensitive() {
    return SENSITIVE_TYPES.contains(type())
        || element.attr("autocomplete").matches("(?i).*(?:one-time-code|cc-|password).*");
  }

  boolean submits() {
    return type().equals("submit") || type().equals("image");
  }

  boolean isSearchBox() {
    return isTextField()
        && SearchWording.isSearchBox(
            name(), String.join(" ", type(), element.id(), label(), element.attr("placeholder")));
  }

  /** The value that a browser would submit if nobody changed the field. */
  Optional<String> presetValue() {
    return switch (type()) {
      case "hidden" -> Optional.of(element.attr("value"));
      case "checkbox", "radio" ->
          element.hasAttr("checked")
              ? Optional.of(element.hasAttr("value") ? element.attr("value") : "on")
              : Optional.empty();
      case "select" ->
          Stream.of("option[selected]", element.hasAttr("multiple") ? "option[selected]" : "option")
              .flatMap(query -> element.select(query).stream())
              .findFirst()
              .map(option -> option.hasAttr("value") ? option.attr("value") : option.text());
      default -> Optional.of(element.attr("value")).filter(value -> TEXT_TYPES.contains(type()));
    };
  }

  /** The accessible name, as far as it can be derived from the markup. */
  String label() {
    Element around = element.closest("label");
    Stream<String> labels =
        element.id().isEmpty()
            ? Stream.of()
            : element.root().getElementsByAttributeValue("for", element.id()).stream()
                .map(Element::text);
    return Stream.of(
            Stream.of(element.attr("aria-label")),
            labels,
            Stream.of(
                around == null ? "" : around.text(),
                type().equals("submit")
                    ? element.text() + " " + (element.nameIs("input") ? element.attr("value") : "")
                    : "",
                element.attr("alt"),
                String.join(" ", element.select("img[alt]").eachAttr("alt")),
                element.attr("placeholder"),
                element.attr("title")))
        .flatMap(texts -> texts)
        .map(SitePage::cleanLabel)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** A step on this control, with its unique locators. Empty if there are none. */
  Optional<Step> step(Step.Action action, Element form) {
    String named = element.normalName() + "[name=" + Template.quote(name()) + "]";
    List<String> locators =
        Stream.of(
                named,
                isStable(element.id()) ? "#" + element.id() : "",
                isStable(form.id()) ? "#" + form.id() + " " + named : "",
                (form.hasAttr("action")
                        ? "form[action=" + Template.quote(form.attr("action")) + "] "
                        : "form:not([action]) ")
                    + named)
            .filter(
                locator ->
                    !locator.isEmpty()
                        && !locator.contains("{")
                        && !TextHeuristics.looksLikeToken(locator)
                        && findsOnlyThis(locator))
            .toList();
    var fingerprint =
        new Fingerprint(
            element.normalName(),
            type().equals("search") ? "searchbox" : "textbox",
            label(),
            isStable(element.id()) ? element.id() : "",
            "",
            element.attr("name"),
            "",
            List.of());
    return locators.isEmpty()
        ? Optional.empty()
        : Optional.of(Step.of(action).withLocators(locators, fingerprint).withDescription(label()));
  }

  private static boolean isStable(String id) {
    return id.matches("[A-Za-z][\\w-]*") && !id.matches(".*[0-9]{3}.*");
  }

  private boolean findsOnlyThis(String css) {
    try {
      return element.root().select(css).equals(List.of(element));
    } catch (Selector.SelectorParseException e) {
      return false;
    }
  }
}
