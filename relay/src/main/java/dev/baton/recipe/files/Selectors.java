package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Template;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which a recording names one element. */
record Selectors(List<String> all) {
  private static final Pattern ARIA = Pattern.compile("(?s)aria/(.*?)(?:\\[role=\"(\\w+)\"])?");
  private static final Pattern CSS_NAME = Pattern.compile("(?:\\[name=[\"']?|#)([\\w-]+)[\"']?]?$");

  /** Of a path through shadow roots the last part is enough, since locators enter them. */
  static Selectors of(JsonNode step) {
    return new Selectors(
        step.path("selectors")
            .valueStream()
            .map(selector -> selector.isArray() ? pathToText(selector) : selector.asText(""))
            .filter(selector -> !selector.isBlank())
            .toList());
  }

  /** An ARIA path such as "Save", then "any generic", means what its first part names. */
  private static String pathToText(JsonNode path) {
    String last = path.path(path.size() - 1).asText("");
    return last.startsWith("aria/[") ? path.path(0).asText("") : last;
  }

  /** For a field, whose {@code text/} selector is whatever had been typed into it. */
  Selectors withoutText() {
    return new Selectors(all.stream().filter(selector -> !selector.startsWith("text/")).toList());
  }

  /** CSS first, as other tools can use it. XPath has no counterpart. */
  List<String> locators() {
    Stream<String> roles =
        aria()
            .filter(found -> found.group(2) != null)
            .map(
                found ->
                    "role=" + found.group(2) + "[name=" + Template.quote(found.group(1)) + "]");
    return Stream.of(css(), roles, texts().map(text -> "text=" + text))
        .flatMap(locators -> locators)
        .distinct()
        .toList();
  }

  /** What a person would call the element. */
  String label() {
    return Stream.concat(aria().map(found -> found.group(1)), texts())
        .findFirst()
        .orElseGet(() -> Cues.words(name()))
        .strip();
  }

  /** Its id or name attribute, if a selector ends in one. */
  String name() {
    Optional<Matcher> named = css().map(CSS_NAME::matcher).filter(Matcher::find).findFirst();
    return named.map(found -> found.group(1)).orElse("");
  }

  String words() {
    return Cues.words(String.join(" ", all));
  }

  boolean isSameElementAs(Selectors other) {
    return css().anyMatch(other.css().toList()::contains);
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
