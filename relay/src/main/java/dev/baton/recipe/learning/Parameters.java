package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.ParameterNames;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what differs from one run of a route to the next, and names it. */
final class Parameters {
  /** A task names these because they say what to do, not what to do it to. */
  private static final Pattern PART_OF_THE_SITE =
      Pattern.compile(
          "(?i)(new|add|create|view|show|my|all|recent|edit|open|go to|sign|log) .*"
              + "|(setting|preference|profile|account|issue|order|detail|page|change|message)s?"
              + "|history|edit|search|next|previous|more|help|home|cart|checkout|inbox|contact");

  /** Query fields that choose a view rather than hold a subject. */
  private static final Set<String> VIEW_FIELDS =
      Set.of("action", "do", "tab", "view", "mode", "type", "sort", "order", "state", "page");

  /** Two short values are often the same by chance, two long ones hardly ever. */
  private static final int SHORTEST_SHARED = 4;

  /** By name. The value of a secret field is not known, and is empty. */
  final Map<String, String> values = new LinkedHashMap<>();

  final Map<String, String> labels = new LinkedHashMap<>();
  final List<String> secrets = new ArrayList<>();

  /**
   * Pieces of URLs that were there before their like was typed: the 2 of /product/2 is no quantity.
   */
  final Set<UrlParts.Field> byChance = new HashSet<>();

  private final IdentityHashMap<CandidateStep, String> filled = new IdentityHashMap<>();
  private final ParameterNames names = new ParameterNames();
  private final String task;
  private final Map<String, String> given;

  /**
   * @param given the agent's own names for values; with any, no other text counts as named by the
   *     task
   */
  Parameters(
      List<Entry> journal, List<CandidateStep> route, String task, Map<String, String> given) {
    this.task = task;
    this.given = given;
    values.putAll(given);
    route.stream().filter(move -> move.deed() == Deed.FILL).forEach(this::addFilled);
    for (int i = 0; i < route.size(); i++) {
      noteChances(route.get(i), route.subList(0, i));
    }
    if (given.isEmpty()) {
      route.stream().filter(move -> move.deed() == Deed.CLICK).forEach(this::addClicked);
      route.stream().filter(move -> move.deed() == Deed.NAVIGATE).forEach(this::addAsked);
    }
    // What was typed on a detour or in a sign-in can still show up in an address.
    for (Entry entry : journal) {
      CandidateStep move = CandidateStep.of(entry);
      if (move.deed() == Deed.FILL && !isSwitched(move) && !entry.value().isBlank()) {
        addUnlessKnown(labelOf(move), entry.value());
      }
    }
  }

  /** The parameter that a fill takes its value from. Ticking and clearing need none. */
  Optional<String> filledBy(CandidateStep move) {
    return Optional.ofNullable(filled.get(move));
  }

  private void addFilled(CandidateStep move) {
    Control control = move.control();
    String value = move.entry().value();
    if (control != null && (control.secret() || value.contains(UrlParts.MASK))) {
      String name = add(labelOf(move), "");
      secrets.add(name);
      filled.put(move, name);
    } else if (!isSwitched(move) && !value.isEmpty()) {
      String name =
          values.entrySet().stream()
              .filter(known -> known.getValue().strip().equals(value.strip()))
              .map(Map.Entry::getKey)
              .filter(known -> !filled.containsValue(known))
              .findFirst()
              .or(() -> value.length() < SHORTEST_SHARED ? Optional.empty() : nameOf(value))
              .orElseGet(() -> add(labelOf(move), value));
      labels.putIfAbsent(name, labelOf(move));
      filled.put(move, name);
    }
  }

  /** A task that names a value twice means two things by it. */
  private void noteChances(CandidateStep fill, List<CandidateStep> before) {
    String value = fill.entry().value();
    boolean isFirst = before.stream().noneMatch(move -> move.entry().value().equals(value));
    if (filled.containsKey(fill)
        && isFirst
        && (value.length() < SHORTEST_SHARED || Spelling.countIn(task, value) > 1)) {
      before.stream()
          .flatMap(move -> Stream.of(move.entry().url(), move.landing().url()))
          .flatMap(url -> UrlParts.of(url).placed())
          .filter(piece -> Spelling.isSame(PercentEncoding.decode(piece.value()), value))
          .forEach(byChance::add);
    }
  }

  private void addClicked(CandidateStep move) {
    Control control = move.control();
    if (control == null) {
      return;
    }
    // The name of a row counts before the name of its button: "delete the draft Plans".
    List<String> texts = control.item() == null ? List.of() : control.item().texts();
    Optional<String> row =
        texts.stream()
            .filter(text -> !text.equals(move.name()) && isNamed(text, false))
            .findFirst();
    boolean isContent = !control.furniture() && !move.irreversible();
    if (isNamed(move.name(), !isContent)
        && (isContent || (row.isEmpty() && !move.irreversible()))) {
      addUnlessKnown("Item", move.name());
    } else {
      row.ifPresent(text -> addUnlessKnown("Item", text));
    }
  }

  private void addAsked(CandidateStep move) {
    for (UrlParts.Field field : UrlParts.of(move.entry().url()).query()) {
      String value = PercentEncoding.decode(field.value());
      if (!VIEW_FIELDS.contains(field.name()) && isNamed(value, false)) {
        addUnlessKnown(field.name().length() < 2 ? "Query" : field.name(), value);
      }
    }
  }

  /** A button's or a menu's words must stand out in the task: in quotes, or with their capital. */
  private boolean isNamed(String text, boolean mustStandOut) {
    if (text.isBlank()) {
      return false;
    }
    if (Pattern.compile("(?iu)[\"'“‘«]" + Pattern.quote(text) + "[\"'”’»]").matcher(task).find()) {
      return true;
    }
    String afterVerb = task.strip().replaceFirst("^\\S+\\s", " ");
    return !PART_OF_THE_SITE.matcher(text).matches()
        && Spelling.occursIn(afterVerb, text)
        && (!mustStandOut || (afterVerb.contains(text) && !Character.isLowerCase(text.charAt(0))));
  }

  private static boolean isSwitched(CandidateStep move) {
    return move.entry().value().matches("(?i)true|false")
        || (move.isToggle() && move.entry().value().matches("(?i)on|off|yes|no|(un)?checked|[01]"));
  }

  private static String labelOf(CandidateStep move) {
    Control control = move.control();
    if (control == null) {
      return "";
    }
    boolean namesValue = Spelling.hasTraceOf(move.name(), move.entry().value());
    return move.name().isEmpty() || namesValue ? control.traits().field() : move.name();
  }

  private void addUnlessKnown(String label, String value) {
    if (nameOf(value).isEmpty()) {
      add(label, value);
    }
  }

  private Optional<String> nameOf(String value) {
    return values.keySet().stream()
        .filter(name -> Spelling.isSame(values.getOrDefault(name, ""), value))
        .findFirst();
  }

  /** A label can repeat an earlier value, as "Comment on Plans" does. */
  private String add(String label, String value) {
    String clean = new JournalValues(Map.of(), values.values()).isClean(label) ? label : "";
    String name = names.after(clean);
    while (given.containsKey(name)) {
      name = names.after(clean);
    }
    values.put(name, value);
    labels.put(name, clean);
    return name;
  }
}
