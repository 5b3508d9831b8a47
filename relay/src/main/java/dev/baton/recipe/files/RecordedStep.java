package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.protocol.PageInfo;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step of a DevTools Recorder recording.
 *
 * @param number counted from 1
 * @param target "main", or the URL that a pop-up had at the time
 * @param value the URL, the text, the key with its modifiers, or what to ask of the person
 * @param loaded the last page that loaded after the step. Its title is often empty.
 */
record RecordedStep(
    int number,
    Kind kind,
    String target,
    Selectors selectors,
    String value,
    @Nullable PageInfo loaded) {
  static final String MAIN = "main";

  enum Kind {
    NAVIGATE,
    CLICK,
    DOUBLE_CLICK,
    RIGHT_CLICK,
    HOVER,
    CHANGE,
    KEY,
    /** Text that was typed key by key, and that no field reported. */
    TYPING,
    WAIT,
    WAIT_GONE,
    /** A whole form that only the person can fill in. */
    HANDOFF
  }

  /** Refuses a recording because of one step. The reason never quotes the recording. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    final int number;
    final String reason;

    Refusal(int number, String reason) {
      super(reason);
      this.number = number;
      this.reason = reason;
    }
  }

  static Optional<PageInfo> pageLoadedBy(JsonNode json) {
    return json.path("assertedEvents")
        .valueStream()
        .map(event -> page(event.path("url").asText(""), event.path("title").asText("")))
        .filter(page -> !page.url().isEmpty())
        .reduce((first, last) -> last);
  }

  static PageInfo page(String url, String title) {
    return new PageInfo(url, title, 0, true, null);
  }

  RecordedStep with(Kind newKind, String newValue, @Nullable PageInfo newLoaded) {
    return new RecordedStep(number, newKind, target, selectors, newValue, newLoaded);
  }

  boolean isClick() {
    return kind == Kind.CLICK || kind == Kind.DOUBLE_CLICK;
  }

  boolean entersText() {
    return kind == Kind.CHANGE || kind == Kind.TYPING;
  }

  boolean presses(String keyPattern) {
    return kind == Kind.KEY && value.matches(keyPattern);
  }

  boolean mayChangePage() {
    return loaded != null || !(kind == Kind.HOVER || kind == Kind.WAIT || kind == Kind.WAIT_GONE);
  }
}
