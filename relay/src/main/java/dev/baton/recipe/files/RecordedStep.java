package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.TextHeuristics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One step of a DevTools Recorder recording.
 *
 * @param number counted from 1
 * @param pageLoads the pages that loaded after the step, in order
 */
record RecordedStep(int number, JsonNode json, List<PageLoad> pageLoads) {
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)\\b(?:pass ?(?:word|wd|phrase|code|wort)?|pwd?)[0-9]*\\b");
  private static final Pattern OTHER_SECRET =
      Pattern.compile(
          "(?i)\\b(?:t?otp|2fa|mfa|pin|cv[vc]2?|csc|one time|(?:security|verification|authentication) code|(?:card|cc) ?(?:number|num|no))\\b");

  /** A page that the Recorder saw load. Its title is often empty. */
  record PageLoad(String url, String title) {}

  static RecordedStep of(int number, JsonNode json) {
    return new RecordedStep(
        number,
        json,
        json.path("assertedEvents")
            .valueStream()
            .map(
                event -> new PageLoad(event.path("url").asText(""), event.path("title").asText("")))
            .filter(pageLoad -> !pageLoad.url.isEmpty())
            .toList());
  }

  /** The Recorder attaches a navigation to whichever step came last, such as a key release. */
  RecordedStep withPageLoadsOf(RecordedStep later) {
    return new RecordedStep(
        number, json, Stream.concat(pageLoads.stream(), later.pageLoads.stream()).toList());
  }

  String type() {
    return json.path("type").asText("");
  }

  boolean is(String type) {
    return type().equals(type);
  }

  String text(String field) {
    return json.path(field).asText("");
  }

  Selectors selectors() {
    return is("change") ? Selectors.of(json).withoutText() : Selectors.of(json);
  }

  /** The key that the step presses, unless that key only edits a field or moves the focus. */
  Optional<String> key() {
    return Stream.of("Enter", "Escape", "ArrowDown", "ArrowUp").filter(this::presses).findFirst();
  }

  boolean presses(String key) {
    return is("keyDown")
        && Ascii.equalsIgnoreCase(TextHeuristics.words(text("key")), TextHeuristics.words(key));
  }

  /** The last page that loaded after the step. */
  Optional<PageLoad> lastPageLoad() {
    return pageLoads.stream().reduce((first, last) -> last);
  }

  Optional<String> destination() {
    return lastPageLoad().map(PageLoad::url);
  }

  /** Whether the step may have changed the page. */
  boolean mayChangePage() {
    return !pageLoads.isEmpty() || !(is("hover") || is("waitForElement"));
  }

  boolean fillsPassword() {
    return is("change") && PASSWORD.matcher(selectors().words()).find();
  }

  boolean fillsSecret() {
    return fillsPassword() || (is("change") && OTHER_SECRET.matcher(selectors().words()).find());
  }

  boolean fillsSearchBox() {
    return is("change") && SearchWording.isSearchBox(selectors().name(), selectors().words());
  }
}
