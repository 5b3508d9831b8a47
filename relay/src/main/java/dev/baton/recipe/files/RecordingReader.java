package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.recipe.files.RecordedStep.Kind;
import dev.baton.recipe.files.RecordedStep.Refusal;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Reads a recording's steps. The Recorder also notes each focusing click, key release and
 * half-typed value, which are merged into the step that they belong to.
 */
final class RecordingReader {
  private static final String MODIFIERS = "Control Alt Shift Meta";
  private static final String NAMED_KEYS =
      "Enter Escape Tab Space Backspace Delete Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight";
  private static final String EDITING_KEY =
      "(.+\\+)?(.|Backspace|Delete|Home|End|ArrowLeft|ArrowRight)";

  private final JsonNode recorded;
  private final List<RecordedStep> steps = new ArrayList<>();
  private final Set<String> heldKeys = new TreeSet<>();
  private final BiConsumer<Integer, String> warn;

  private RecordingReader(JsonNode recorded, BiConsumer<Integer, String> warn) {
    this.recorded = recorded;
    this.warn = warn;
  }

  /** {@code warn} gets a step's number and a message. Throws a {@link Refusal}. */
  static List<RecordedStep> read(JsonNode steps, BiConsumer<Integer, String> warn) {
    var reader = new RecordingReader(steps, warn);
    for (int i = 0; i < steps.size(); i++) {
      reader.read(i + 1, steps.get(i));
      for (JsonNode event : steps.get(i).path("assertedEvents")) {
        reader.addPageLoad(event.path("url").asText(""), event.path("title").asText(""));
      }
    }
    return reader.steps;
  }

  private void read(int number, JsonNode json) {
    String url = json.path("url").asText("");
    String key = json.path("key").asText("");
    String given = json.path("target").asText("").strip();
    String target = given.matches("(?i)main|") ? RecordedStep.MAIN : given;
    var step = new RecordedStep(number, Kind.CLICK, target, Selectors.of(json), "", null);
    switch (json.path("type").asText("")) {
      case "navigate" -> {
        // A recording that began on the new tab page has a first step that is not on the web.
        if (!steps.isEmpty() || WebUrl.tryParse(url).isPresent()) {
          steps.add(step.with(Kind.NAVIGATE, url, RecordedStep.page(url, "")));
        }
      }
      case "click", "doubleClick" -> addOnElement(step, kindOfClick(number, json), json);
      case "hover" -> addOnElement(step, Kind.HOVER, json);
      case "change" -> addOnElement(step, Kind.CHANGE, json);
      case "waitForElement" -> addOnElement(step, kindOfWait(number, json), json);
      case "keyDown" -> addKey(step, key);
      case "keyUp" -> nameOf(key, MODIFIERS).ifPresent(heldKeys::remove);
      case "scroll" -> warn.accept(number, "It is left out: a run scrolls only to its elements.");
      case "close" -> warn.accept(number, "It is left out: a recipe closes no tab.");
      case "setViewport", "emulateNetworkConditions" -> {}
      case "waitForExpression", "customStep" ->
          throw new Refusal(number, "a recipe runs no script: delete this step in the Recorder");
      default -> throw new Refusal(number, "a recipe has no such step");
    }
  }

  private Kind kindOfClick(int number, JsonNode json) {
    if (!heldKeys.isEmpty()) {
      warn.accept(number, "The recipe clicks without holding " + String.join("+", heldKeys) + ".");
      heldKeys.clear();
    }
    return switch (json.path("type").asText() + " " + json.path("button").asText("primary")) {
      case "click primary" -> Kind.CLICK;
      case "doubleClick primary" -> Kind.DOUBLE_CLICK;
      case "click secondary" -> Kind.RIGHT_CLICK;
      default -> throw new Refusal(number, "a recipe cannot click with this mouse button");
    };
  }

  /** In the Recorder, {@code visible: false} negates the condition. */
  private static Kind kindOfWait(int number, JsonNode json) {
    String count = json.path("operator").asText(">=") + json.path("count").asText("1");
    if (!count.matches("[>=]=1|[<=]=0")
        || !(json.path("properties").isEmpty() && json.path("attributes").isEmpty())) {
      throw new Refusal(
          number,
          "a recipe waits only for an element to come or go: delete this step's count, properties and attributes in the Recorder");
    }
    return count.endsWith("1") == json.path("visible").asBoolean(true) ? Kind.WAIT : Kind.WAIT_GONE;
  }

  private void addOnElement(RecordedStep step, Kind kind, JsonNode json) {
    if (step.selectors().locators(kind == Kind.CHANGE).isEmpty()) {
      throw new Refusal(step.number(), "the step has no CSS, ARIA or text selector");
    }
    if (!json.path("frame").isEmpty()) {
      warn.accept(step.number(), "A run looks for its element in every frame, not only its own.");
    }
    // A field's last value covers the clicks, keys and values that led to it.
    for (int i = steps.size() - 1;
        i >= 0 && (kind == Kind.CHANGE || kind == Kind.DOUBLE_CLICK);
        i--) {
      RecordedStep earlier = steps.get(i);
      boolean edits = kind == Kind.CHANGE && (earlier.entersText() || earlier.presses(EDITING_KEY));
      if (earlier.loaded() != null || !earlier.target().equals(step.target())) {
        break;
      } else if ((edits || earlier.isClick()) && earlier.selectors().isSameAs(step.selectors())) {
        steps.subList(i, steps.size()).clear();
      } else if (!edits || earlier.kind() == Kind.CHANGE) {
        break;
      }
    }
    steps.add(step.with(kind, json.path("value").asText(""), null));
  }

  /** Any key that is neither named nor a shortcut counts as text, since it may be a password's. */
  private void addKey(RecordedStep step, String key) {
    if (nameOf(key, MODIFIERS + " CapsLock NumLock AltGraph").isPresent()) {
      nameOf(key, MODIFIERS).ifPresent(heldKeys::add);
      return;
    }
    Optional<String> named = nameOf(key.equals(" ") ? "Space" : key, NAMED_KEYS);
    if (named.isEmpty()) {
      heldKeys.removeIf(modifier -> !isReleasedAfter(step.number(), modifier));
    }
    // Windows reports AltGr as Control with Alt.
    boolean isShortcut =
        heldKeys.contains("Meta") || (heldKeys.contains("Control") && !heldKeys.contains("Alt"));
    RecordedStep last = steps.isEmpty() ? step : steps.get(steps.size() - 1);
    boolean isTyping = last.kind() == Kind.TYPING && last.loaded() == null;
    if (isShortcut
        || named.filter(name -> !(isTyping && name.matches("Space|Backspace"))).isPresent()) {
      String held = String.join("+", heldKeys) + (heldKeys.isEmpty() ? "" : "+");
      steps.add(step.with(Kind.KEY, held + named.orElse(key), null));
    } else if (isTyping) {
      String text = (last.value() + key).replaceFirst(".?Backspace$", "");
      steps.set(steps.size() - 1, last.with(Kind.TYPING, text, null));
    } else {
      steps.add(step.with(Kind.TYPING, key, null));
    }
  }

  /** The Recorder misses the release of a key that switched to another window. */
  private boolean isReleasedAfter(int number, String modifier) {
    return recorded
        .valueStream()
        .skip(number)
        .filter(json -> json.path("key").asText().equalsIgnoreCase(modifier))
        .limit(1)
        .anyMatch(json -> json.path("type").asText().equals("keyUp"));
  }

  private static Optional<String> nameOf(String key, String names) {
    String bare = key.replaceAll("[\\s_-]", "");
    return Stream.of(names.split(" ")).filter(bare::equalsIgnoreCase).findFirst();
  }

  /** The Recorder attaches a page load to whichever step came last, such as a key release. */
  private void addPageLoad(String url, String title) {
    if (url.isEmpty()) {
      return;
    }
    heldKeys.clear();
    if (!steps.isEmpty()) {
      RecordedStep last = steps.remove(steps.size() - 1);
      steps.add(last.with(last.kind(), last.value(), RecordedStep.page(url, title)));
    }
  }
}
