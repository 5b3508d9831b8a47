package dev.baton.recipe.crawling;

import com.google.common.base.Ascii;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import java.util.ArrayList;
import java.util.List;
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

  /** The value that the control has if nobody changes it. Empty if it has none to submit. */
  String presetValue() {
    return switch (type()) {
      case "hidden", "submit", "image" -> element.attr("value");
      case "checkbox", "radio" -> element.hasAttr("checked") ? valueOr(element, "on") : "";
      case "select" -> {
        Element option = element.selectFirst("option[selected]");
        if (option == null && !element.hasAttr("multiple")) {
          option = element.selectFirst("option");
        }
        yield option == null ? "" : valueOr(option, option.text());
      }
      default -> TEXT_TYPES.contains(type()) ? element.attr("value") : "";
    };
  }

  private static String valueOr(Element choice, String fallback) {
    return choice.hasAttr("value") ? choice.attr("value") : fallback;
  }

  /** The accessible name, as far as it can be derived from the markup. */
  String label() {
    var texts = new ArrayList<>(List.of(element.attr("aria-label")));
    if (!element.id().isEmpty()) {
      texts.addAll(element.root().getElementsByAttributeValue("for", element.id()).eachText());
    }
    Element around = element.closest("label");
    texts.add(around == null ? "" : around.text());
    if (type().equals("submit")) {
      texts.add(element.nameIs("input") ? element.attr("value") : element.text());
    }
    texts.add(element.attr("alt"));
    texts.add(String.join(" ", element.select("img[alt]").eachAttr("alt")));
    texts.add(element.attr("placeholder"));
    texts.add(element.attr("title"));
    return texts.stream()
        .map(SitePage::cleanLabel)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** A step that fills in this field, with its unique locators. There may be none. */
  Step fillStep(Element form) {
    String named = element.normalName() + "[name=" + Template.quote(name()) + "]";
    String id = isStable(element.id()) ? element.id() : "";
    String byAction =
        form.hasAttr("action")
            ? "[action=" + Template.quote(form.attr("action")) + "]"
            : ":not([action])";
    List<String> locators =
        Stream.of(
                named,
                id.isEmpty() ? "" : "#" + id,
                isStable(form.id()) ? "#" + form.id() + " " + named : "",
                "form" + byAction + " " + named)
            .filter(css -> !css.isEmpty() && !css.contains("{"))
            .filter(css -> !TextHeuristics.looksLikeToken(css) && findsOnlyThis(css))
            .toList();
    String role = type().equals("search") ? "searchbox" : "textbox";
    var print = new Fingerprint(element.normalName(), role, label(), id, "", name(), "", List.of());
    return Step.of(Step.Action.FILL).withLocators(locators, print).withDescription(label());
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
