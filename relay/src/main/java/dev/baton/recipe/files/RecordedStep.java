package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.baton.recipe.Cues;
import dev.baton.recipe.Searches;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One step of a DevTools Recorder recording.
 *
 * @param number counted from 1
 */
record RecordedStep(int number, JsonNode json) {
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)\\b(?:pass ?(?:word|wd|phrase|code|wort)?|pwd?)[0-9]*\\b");
  private static final Pattern OTHER_SECRET =
      Pattern.compile(
          "(?i)\\b(?:t?otp|2fa|mfa|pin|cv[vc]2?|csc|one time|(?:security|verification|authentication) code|(?:card|cc) ?(?:number|num|no))\\b");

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

  /** The key that it presses, unless that only edits a field or moves the focus. */
  Optional<String> key() {
    return Stream.of("Enter", "Escape", "ArrowDown", "ArrowUp").filter(this::presses).findFirst();
  }

  boolean presses(String key) {
    return is("keyDown") && Ascii.equalsIgnoreCase(Cues.words(text("key")), Cues.words(key));
  }

  /** The URL that it was seen to lead to. */
  Optional<String> destination() {
    return json.path("assertedEvents")
        .valueStream()
        .map(event -> event.path("url").asText(""))
        .filter(url -> !url.isEmpty())
        .reduce((first, last) -> last);
  }

  boolean fillsPassword() {
    return is("change") && PASSWORD.matcher(selectors().words()).find();
  }

  boolean fillsSecret() {
    return fillsPassword() || (is("change") && OTHER_SECRET.matcher(selectors().words()).find());
  }

  boolean fillsSearchBox() {
    return is("change") && Searches.isBox(selectors().name(), selectors().words());
  }
}
