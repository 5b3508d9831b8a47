package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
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

  /** Keeps only the last part of a path through shadow roots, since locators search inside them. */
  static Selectors of(JsonNode step) {
    return new Selectors(
        step.path("selectors")
            .valueStream()
            .map(selector -> selector.isArray() ? pathToText(selector) : selector.asText(""))
            .filter(selector -> !selector.isBlank())
            .toList());
  }

  /** If an ARIA path ends in a bare role ("Save", then "any generic"), uses its first part. */
  private static String pathToText(JsonNode path) {
    String last = path.path(path.size() - 1).asText("");
    return last.startsWith("aria/[") ? path.path(0).asText("") : last;
  }

  /** For a field, whose {@code text/} selector is whatever had been typed into it. */
  Selectors withoutText() {
    return new Selectors(all.stream().filter(selector -> !selector.startsWith("text/")).toList());
  }

  /** The selectors as locators, CSS first because other tools can use it. XPath is dropped. */
  List<String> locators() {
    Stream<String> roles =
        aria()
            .filter(found -> found.group(2) != null)
            .map(found -> byRole(found.group(2), found.group(1)));
    return Stream.of(css(), roles, texts().map(text -> "text=" + text))
        .flatMap(locators -> locators)
        .distinct()
        .toList();
  }

  /**
   * The fallback for {@link #locators}. The Recorder omits the role where the name is unique, so
   * each likely role is tried.
   */
  List<String> locatorsByName(boolean isField) {
    List<String> roles =
        isField
            ? List.of("textbox", "searchbox", "combobox", "spinbutton")
            : role().map(List::of).orElse(List.of("link", "button"));
    return aria()
        .limit(1)
        .map(found -> found.group(1))
        .flatMap(
            name -> {
              Stream<String> byRole = roles.stream().map(role -> byRole(role, name));
              return isField || role().isPresent()
                  ? byRole
                  : Stream.concat(Stream.of("text=" + name), byRole);
            })
        .toList();
  }

  private static String byRole(String role, String name) {
    return "role=" + role + "[name=" + Template.quote(name) + "]";
  }

  boolean hasRole(String role) {
    return role().filter(role::equals).isPresent();
  }

  /** The stated ARIA role or, for a link or button, the role of a selector's last tag. */
  private Optional<String> role() {
    return Stream.of(
            aria().map(found -> found.group(2)).filter(Objects::nonNull),
            css().filter(SUBMIT_TYPE.asPredicate()).map(selector -> "button"),
            paths()
                .map(path -> LAST_TAG.matcher(path.replaceAll("\"[^\"]*\"|'[^']*'", "")))
                .filter(Matcher::find)
                .map(tag -> tag.group(1).equals("a") ? "link" : "button"))
        .flatMap(roles -> roles)
        .findFirst();
  }

  /** What a person would call the element. */
  String label() {
    return Stream.concat(aria().map(found -> found.group(1)), texts())
        .findFirst()
        .orElseGet(() -> TextHeuristics.words(name()))
        .strip();
  }

  /** Its id or name attribute, if a selector ends in one. */
  String name() {
    Optional<Matcher> named = css().map(CSS_NAME::matcher).filter(Matcher::find).findFirst();
    return named.map(found -> found.group(1)).orElse("");
  }

  String words() {
    return TextHeuristics.words(String.join(" ", all));
  }

  boolean isSameElementAs(Selectors other) {
    return all.equals(other.all) || paths().anyMatch(other.paths().toList()::contains);
  }

  private Stream<String> paths() {
    return Stream.concat(css(), all.stream().filter(selector -> selector.startsWith("xpath/")));
  }

  private Stream<String> css() {
    return all.stream()
        .filter(selector -> !selector.matches("(?s)(?:aria|xpath|text)/.*"))
        .filter(selector -> !TextHeuristics.containsSessionId(selector))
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
