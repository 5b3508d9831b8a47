package dev.baton.e2e.specs.widgets;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Picks the random traits from which {@code sites/generated} builds a control, and a task for that
 * control.
 */
final class ControlGenerator {
  static final List<String> KINDS =
      List.of("text", "checkbox", "choice", "stepper", "rows", "choice", "radios", "text", "rows");
  private static final List<String> TREES =
      List.of(
          "Alder",
          "Ash",
          "Birch bark",
          "Birch",
          "Cedar",
          "Elm grove",
          "Fir",
          "Hazel",
          "Larch",
          "Maple",
          "Oak, red",
          "Pine",
          "Rowan",
          "Yew");

  /**
   * A control and what to do with it.
   *
   * @param value what to fill in, or the row to open
   * @param isPossible whether a person could do it, so that a refusal counts against Baton
   */
  record Task(Map<String, Object> traits, String value, boolean isPossible) {
    String trait(String name) {
      return String.valueOf(traits.get(name));
    }

    boolean has(String trait) {
      return Boolean.TRUE.equals(traits.get(trait));
    }
  }

  private final Random random;

  ControlGenerator(long seed) {
    random = new Random(seed);
  }

  Task next(String kind, String name) {
    var traits = new LinkedHashMap<String, Object>();
    traits.put("kind", kind);
    traits.put("name", name);
    traits.put("home", oneOf("document", "document", "shadow", "frame"));
    traits.put("event", oneOf("click", "mousedown", "pointerup"));
    flags(traits, "late");
    return switch (kind) {
      case "text" -> text(traits);
      case "checkbox" -> checkbox(traits);
      case "choice" -> choice(traits);
      case "stepper" -> stepper(traits);
      case "radios" -> radios(traits);
      case "rows" -> rows(traits);
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Task text(Map<String, Object> traits) {
    var element = oneOf("input", "textarea", "pre");
    var isRich = element.equals("pre");
    var quirk = isRich ? "none" : oneOf("none", "none", "none", "completes", "short", "read-only");
    traits.put("element", element);
    // The change event of a text that was cut comes only as the next task takes the focus.
    var hasNoChange = isRich || quirk.equals("short");
    traits.put("event", hasNoChange ? oneOf("input", "keyup") : oneOf("input", "keyup", "change"));
    traits.put("quirk", quirk);
    traits.put("start", oneOf("", "old"));
    var value = oneOf("Plain words", "Zoë 山田", "done 🎉", "20417", "", "a  <b> & c");
    if (!element.equals("input")) {
      value = oneOf(value, value, "one\n  two", "line\n".repeat(60) + "é");
    } else {
      flags(traits, "submits");
    }
    return new Task(traits, value, quirk.equals("none") || quirk.equals("completes"));
  }

  private Task checkbox(Map<String, Object> traits) {
    flags(traits, "native", "cycles");
    var isStuck = random.nextInt(6) == 0;
    traits.put("stuck", isStuck);
    traits.put("start", oneOf("false", "true", "mixed"));
    return new Task(traits, oneOf("false", "true"), !isStuck);
  }

  private Task radios(Map<String, Object> traits) {
    flags(traits, "native");
    return new Task(traits, oneOf(options(traits, TREES.subList(0, 5))), true);
  }

  private Task choice(Map<String, Object> traits) {
    var form = oneOf("select", "listbox", "button", "demands", "suggests");
    traits.put("form", form);
    traits.put("filterEvent", oneOf("input", "keyup"));
    flags(traits, "reused", "virtual", "buttons", "highlights", "submits");
    var option = oneOf(options(traits, TREES));
    if (random.nextInt(4) > 0) {
      return new Task(traits, option, true);
    }
    return form.equals("suggests")
        ? new Task(traits, "Elm", true)
        : new Task(traits, "Teak", false);
  }

  private Task stepper(Map<String, Object> traits) {
    traits.put("role", oneOf("slider", "spinbutton"));
    traits.put("keys", oneOf("upright", "level", "reversed"));
    flags(traits, "toolbar");
    var step = oneOf(1, 5);
    var numbers = IntStream.range(0, 12).mapToObj(i -> String.valueOf(i * step)).toList();
    var option = oneOf(options(traits, oneOf(numbers, List.of("Low", "Medium", "High", "Full"))));
    var isPossible = random.nextInt(6) > 0;
    return new Task(traits, isPossible ? option : oneOf("99", "Boiling"), isPossible);
  }

  private Task rows(Map<String, Object> traits) {
    traits.put("target", oneOf("button", "role", "pointer"));
    flags(traits, "reused", "virtual", "rotates");
    var files = new ArrayList<String>();
    for (var word : List.of("plan", "memo", "bill", "scan", "list", "note", "page", "form")) {
      files.add(word + "-of-" + traits.get("name") + ".txt");
    }
    Collections.shuffle(files, random);
    options(traits, files);
    var keepsItsRow = traits.get("reused").equals(false) || traits.get("rotates").equals(false);
    return new Task(traits, oneOf(files.subList(1, 5)), keepsItsRow);
  }

  private List<String> options(Map<String, Object> traits, List<String> options) {
    traits.put("options", options);
    traits.put("start", oneOf(options));
    return options;
  }

  private void flags(Map<String, Object> traits, String... names) {
    for (var name : names) {
      traits.put(name, random.nextBoolean());
    }
  }

  @SafeVarargs
  private <T> T oneOf(T first, T second, T... more) {
    var index = random.nextInt(2 + more.length);
    return index == 0 ? first : index == 1 ? second : more[index - 2];
  }

  private String oneOf(List<String> items) {
    return items.get(random.nextInt(items.size()));
  }
}
