package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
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

/** Finds and names the parameters of a route: the values that differ from one run to the next. */
final class Parameters {
  /** Labels of a site's features. In a task they say what to do, and are not values. */
  private static final Pattern SITE_FEATURE_LABEL =
      Pattern.compile(
          "(?i)(new|add|create|view|show|my|all|recent|edit|open|go to|sign|log) .*"
              + "|(setting|preference|profile|account|issue|order|detail|page|change|message)s?"
              + "|history|edit|search|next|previous|more|help|home|cart|checkout|inbox|contact");

  /** Query fields that select a view and hold no input. */
  private static final Set<String> VIEW_FIELDS =
      Set.of("action", "do", "tab", "view", "mode", "type", "sort", "order", "state", "page");

  /** Fields with equal values share a parameter from this length on; less may be chance. */
  private static final int MIN_SHARED_LENGTH = 4;

  /** The values by parameter name. A secret field's value is unknown, and so empty. */
  final Map<String, String> values = new LinkedHashMap<>();

  final Map<String, String> labels = new LinkedHashMap<>();
  final List<String> secrets = new ArrayList<>();

  /** URL pieces seen before an equal value was typed: the 2 of /product/2 is not the quantity. */
  final Set<UrlParts.Field> coincidences = new HashSet<>();

  private final IdentityHashMap<CandidateStep, String> filled = new IdentityHashMap<>();
  private final ParameterNames names = new ParameterNames();
  private final String task;
  private final Map<String, String> given;

  /**
   * If {@code given}, the agent's own names for values, is not empty, no clicked text or query
   * value becomes a parameter just because the task mentions it.
   */
  Parameters(
      List<Entry> journal, List<CandidateStep> route, String task, Map<String, String> given) {
    this.task = task;
    this.given = given;
    values.putAll(given);
    route.stream()
        .filter(candidate -> candidate.type() == ActionType.FILL)
        .forEach(this::addFilled);
    for (int i = 0; i < route.size(); i++) {
      findCoincidences(route.get(i), route.subList(0, i));
    }
    if (given.isEmpty()) {
      route.stream()
          .filter(candidate -> candidate.type() == ActionType.CLICK)
          .forEach(this::addClicked);
      route.stream()
          .filter(candidate -> candidate.type() == ActionType.NAVIGATE)
          .forEach(this::addQueryValues);
    }
    // A value typed on a detour or in a sign-in can still appear in a URL.
    for (Entry entry : journal) {
      CandidateStep candidate = CandidateStep.of(entry);
      if (candidate.type() == ActionType.FILL
          && !setsToggle(candidate)
          && !entry.value().isBlank()) {
        addUnlessKnown(labelOf(candidate), entry.value());
      }
    }
  }

  /** The parameter that a fill takes its value from. Ticking and clearing need none. */
  Optional<String> nameForFill(CandidateStep candidate) {
    return Optional.ofNullable(filled.get(candidate));
  }

  private void addFilled(CandidateStep candidate) {
    Control control = candidate.control();
    String value = candidate.entry().value();
    if (control != null && (control.secret() || value.contains(UrlParts.MASK))) {
      String name = add(labelOf(candidate), "");
      secrets.add(name);
      filled.put(candidate, name);
    } else if (!setsToggle(candidate) && !value.isEmpty()) {
      String name =
          values.entrySet().stream()
              .filter(known -> known.getValue().strip().equals(value.strip()))
              .map(Map.Entry::getKey)
              .filter(known -> !filled.containsValue(known))
              .findFirst()
              .or(() -> value.length() < MIN_SHARED_LENGTH ? Optional.empty() : nameOf(value))
              .orElseGet(() -> add(labelOf(candidate), value));
      labels.putIfAbsent(name, labelOf(candidate));
      filled.put(candidate, name);
    }
  }

  /**
   * Earlier URL pieces are unrelated to a typed value if the value is short, or if the task
   * mentions it twice and so means two things.
   */
  private void findCoincidences(CandidateStep fill, List<CandidateStep> before) {
    String value = fill.entry().value();
    boolean isFirst =
        before.stream().noneMatch(candidate -> candidate.entry().value().equals(value));
    if (filled.containsKey(fill)
        && isFirst
        && (value.length() < MIN_SHARED_LENGTH || Spelling.countIn(task, value) > 1)) {
      before.stream()
          .flatMap(candidate -> Stream.of(candidate.entry().url(), candidate.pageInfo().url()))
          .flatMap(url -> UrlParts.of(url).namedPieces())
          .filter(piece -> Spelling.isSame(PercentEncoding.decode(piece.value()), value))
          .forEach(coincidences::add);
    }
  }

  private void addClicked(CandidateStep candidate) {
    Control control = candidate.control();
    if (control == null) {
      return;
    }
    // Prefer the text of a row to the name of its button: "delete the draft Plans".
    List<String> texts = control.item() == null ? List.of() : control.item().texts();
    Optional<String> row =
        texts.stream()
            .filter(text -> !text.equals(candidate.name()) && isMentionedInTask(text, false))
            .findFirst();
    boolean isContent = !control.isNavigation() && !candidate.irreversible();
    if (isMentionedInTask(candidate.name(), !isContent)
        && (isContent || (row.isEmpty() && !candidate.irreversible()))) {
      addUnlessKnown("Item", candidate.name());
    } else {
      row.ifPresent(text -> addUnlessKnown("Item", text));
    }
  }

  private void addQueryValues(CandidateStep candidate) {
    for (UrlParts.Field field : UrlParts.of(candidate.entry().url()).query()) {
      String value = PercentEncoding.decode(field.value());
      if (!VIEW_FIELDS.contains(field.name()) && isMentionedInTask(value, false)) {
        addUnlessKnown(field.name().length() < 2 ? "Query" : field.name(), value);
      }
    }
  }

  /** The text of a button or menu must stand out in the task, by quotes or by a capital. */
  private boolean isMentionedInTask(String text, boolean mustStandOut) {
    if (text.isBlank()) {
      return false;
    }
    if (Pattern.compile("(?iu)[\"'“‘«]" + Pattern.quote(text) + "[\"'”’»]").matcher(task).find()) {
      return true;
    }
    String afterVerb = task.strip().replaceFirst("^\\S+\\s", " ");
    return !SITE_FEATURE_LABEL.matcher(text).matches()
        && Spelling.occursIn(afterVerb, text)
        && (!mustStandOut || (afterVerb.contains(text) && !Character.isLowerCase(text.charAt(0))));
  }

  private static boolean setsToggle(CandidateStep candidate) {
    return candidate.entry().value().matches("(?i)true|false")
        || (candidate.isToggle()
            && candidate.entry().value().matches("(?i)on|off|yes|no|(un)?checked|[01]"));
  }

  private static String labelOf(CandidateStep candidate) {
    Control control = candidate.control();
    if (control == null) {
      return "";
    }
    boolean namesValue = Spelling.containsPartOf(candidate.name(), candidate.entry().value());
    return candidate.name().isEmpty() || namesValue ? control.traits().field() : candidate.name();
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
    String clean = new JournalValues(Map.of(), values.values()).isValueFree(label) ? label : "";
    String name = names.uniqueNameFor(clean);
    while (given.containsKey(name)) {
      name = names.uniqueNameFor(clean);
    }
    values.put(name, value);
    labels.put(name, clean);
    return name;
  }
}
