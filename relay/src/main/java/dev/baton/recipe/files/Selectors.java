package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The selectors that a recording gives for one element. */
record Selectors(List<String> all) {
  private static final Pattern ARIA = Pattern.compile("(?s)aria/(.*?)(?:\\[role=\"(\\w+)\"])?");
  private static final Pattern CSS_NAME = Pattern.compile("(?:\\[name=[\"']?|#)([\\w-]+)[\"']?]?$");
  private static final Pattern LAST_TAG =
      Pattern.compile("(?:^|[\\s>/])(a|button)(?:[.#:\\[][^\\s>/]*)?$");
  private static final Pattern SUBMIT_TYPE = Pattern.compile("\\[type=[\"']?(?:submit|image)\\b");
  private static final List<String> FIELD_ROLES =
      List.of("textbox", "searchbox", "combobox", "spinbutton");

  /**
   * Keeps only the last part of a path through shadow roots, since locators search inside them. A
   * field's {@code text/} selector is whatever had been typed into it, and is dropped.
   */
  static Selectors of(JsonNode step) {
    boolean isField = step.path("type").asText().equals("change");
    return new Selectors(
        step.path("selectors")
            .valueStream()
            .map(selector -> selector.isArray() ? pathToText(selector) : selector.asText(""))
            .filter(selector -> !selector.isBlank() && !(isField && selector.startsWith("text/")))
            .toList());
  }

  /** If an ARIA path ends in a bare role ("Save", then "any generic"), uses its first part. */
  private static String pathToText(JsonNode path) {
    String last = path.path(path.size() - 1).asText("");
    return last.startsWith("aria/[") ? path.path(0).asText("") : last;
  }

  /**
   * CSS comes first, because other tools can use it. XPath is dropped. The Recorder omits the role
   * where the name is unique, so each likely role is tried.
   */
  List<String> locators(boolean isField) {
    List<String> roles =
        !role().isEmpty() ? List.of(role()) : isField ? FIELD_ROLES : List.of("link", "button");
    Optional<String> name = aria().map(found -> found.group(1)).findFirst();
    var locators = new LinkedHashSet<>(css().toList());
    if (name.isPresent()) {
      roles.forEach(
          role -> locators.add("role=" + role + "[name=" + Template.quote(name.get()) + "]"));
    }
    texts().forEach(text -> locators.add("text=" + text));
    if (name.isPresent() && !isField && css().findAny().isEmpty()) {
      locators.add("text=" + name.get());
    }
    return List.copyOf(locators);
  }

  /**
   * The stated ARIA role or, for a link or button, the role of a selector's last tag. May be empty.
   */
  String role() {
    return Stream.of(
            aria().map(found -> found.group(2)).filter(Objects::nonNull),
            css().filter(SUBMIT_TYPE.asPredicate()).map(selector -> "button"),
            paths()
                .map(path -> LAST_TAG.matcher(path.replaceAll("\"[^\"]*\"|'[^']*'", "")))
                .filter(Matcher::find)
                .map(tag -> tag.group(1).equals("a") ? "link" : "button"))
        .flatMap(roles -> roles)
        .findFirst()
        .orElse("");
  }

  /** What a person would call the element. */
  String label() {
    return Stream.concat(aria().map(found -> found.group(1)), texts())
        .findFirst()
        .orElse("")
        .strip();
  }

  /** Its id or name attribute, if a selector ends in one. */
  String name() {
    Optional<Matcher> named = css().map(CSS_NAME::matcher).filter(Matcher::find).findFirst();
    return named.map(found -> found.group(1)).orElse("");
  }

  /** The words of all selectors, in lower case and without accents. */
  String words() {
    return TextHeuristics.foldedWords(String.join(" ", all));
  }

  boolean isSearchBox() {
    return SearchWording.isSearchBox(name(), String.join(" ", all));
  }

  boolean isSameAs(Selectors other) {
    return all.equals(other.all) || paths().anyMatch(other.paths().toList()::contains);
  }

  private Stream<String> paths() {
    return Stream.concat(css(), all.stream().filter(selector -> selector.startsWith("xpath/")));
  }

  private Stream<String> css() {
    return all.stream()
        .filter(selector -> !selector.matches("(?s)(?:aria|xpath|text)/.*"))
        .map(selector -> selector.replaceFirst("^pierce/", ""));
  }

  private Stream<Matcher> aria() {
    return all.stream()
        .map(ARIA::matcher)
        .filter(found -> found.matches() && !found.group(1).isBlank());
  }

  private Stream<String> texts() {
    return all.stream()
        .filter(selector -> selector.startsWith("text/"))
        .map(selector -> selector.substring("text/".length()));
  }
}
