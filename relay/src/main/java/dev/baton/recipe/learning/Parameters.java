package dev.baton.recipe.learning;

import com.google.common.collect.Sets;
import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.ParameterNames;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and names the parameters of a route: the values that differ from one run to the next. */
final class Parameters {
  /** Query fields that select a view and hold no input. */
  private static final Set<String> VIEW_FIELDS =
      Set.of("action", "do", "tab", "view", "mode", "type", "sort", "order", "state", "page");

  /** Fields with equal values share a parameter from this length on; less may be chance. */
  private static final int MIN_SHARED_LENGTH = 4;

  /** The browser cuts a longer value off in the journal, so it cannot become a template. */
  private static final int MAX_TEMPLATE_LENGTH = 1999;

  /** The values by parameter name. A secret field's value is unknown, and so empty. */
  final Map<String, String> values = new LinkedHashMap<>();

  final List<String> secrets = new ArrayList<>();

  /** URL pieces seen before an equal value was typed: the 2 of /product/2 is not the quantity. */
  private final Set<UrlParts.Field> coincidences = new HashSet<>();

  private final Map<String, String> labels = new HashMap<>();
  private final Map<String, List<String>> options = new HashMap<>();
  private final Set<String> files = new HashSet<>();
  private final IdentityHashMap<CandidateStep, String> templates = new IdentityHashMap<>();
  private final IdentityHashMap<CandidateStep, String> replacedTemplates = new IdentityHashMap<>();
  private final Set<String> insideTemplates = new HashSet<>();
  private final ParameterNames names = new ParameterNames();
  private final TaskText task;
  private final Lesson lesson;

  /**
   * If the lesson gives values, no other text becomes a parameter just because the task names it.
   *
   * @param typed every fill whose value may show somewhere, also those that are not on the route
   */
  Parameters(Lesson lesson, List<CandidateStep> route, List<Entry> typed) {
    this.lesson = lesson;
    task = new TaskText(lesson.task());
    values.putAll(lesson.given());
    for (int i = 0; i < route.size(); i++) {
      CandidateStep candidate = route.get(i);
      candidate.replacedText().ifPresent(text -> addReplaced(candidate, text, route));
      if (needsValue(candidate, route)) {
        templates.put(candidate, templateOf(candidate, route));
        findCoincidences(candidate, route.subList(0, i));
      }
    }
    if (lesson.given().isEmpty()) {
      route.forEach(this::addPicked);
      route.stream().filter(each -> each.type() == ActionType.NAVIGATE).forEach(this::addUrlValues);
    }
    // A value typed on a detour or in a sign-in can still appear in a URL.
    for (Entry entry : typed) {
      CandidateStep whole = CandidateStep.of(entry);
      Stream.concat(Stream.of(whole), whole.replacedText().stream())
          .filter(each -> needsValue(each, route) && !isConstant(each))
          .filter(
              each ->
                  !insideTemplates.contains(each.value()) && !each.value().equals(UrlParts.MASK))
          .forEach(each -> addUnlessKnown(labelOf(each), each.value()));
    }
  }

  private static boolean needsValue(CandidateStep candidate, List<CandidateStep> route) {
    return candidate.entersValue() && route.stream().noneMatch(candidate::uploadsFileOf);
  }

  private void addReplaced(CandidateStep typing, CandidateStep text, List<CandidateStep> route) {
    templates.put(text, templateOf(text, route));
    replacedTemplates.put(typing, valueOf(text));
  }

  /** As {@link #valueOf}, for the text that is typed over. */
  @Nullable String replacedBy(CandidateStep typing) {
    return replacedTemplates.get(typing);
  }

  /** What a fill or an upload enters: a parameter, a text that contains some, or a constant. */
  String valueOf(CandidateStep candidate) {
    return templates.getOrDefault(candidate, "");
  }

  /** No parameter stands for the values in {@code unused}. A value that is not typed is an id. */
  JournalValues toJournalValues(Map<String, String> used, List<String> unused) {
    Set<String> typed =
        templates.keySet().stream().map(fill -> fill.value()).collect(Collectors.toSet());
    return new JournalValues(
        used, unused, coincidences, Sets.difference(Set.copyOf(used.values()), typed));
  }

  boolean hasChoices() {
    return !options.isEmpty();
  }

  /**
   * A choice that was given has no default. In a recipe that writes, nor has one that the task
   * names, such as an assignee.
   */
  Recipe.Parameter describe(String name, JournalValues known, boolean writes) {
    String label = labels.getOrDefault(name, "");
    String value = values.getOrDefault(name, "");
    List<String> offered = options.get(name);
    boolean hasDefault =
        offered != null
            && !lesson.given().containsKey(name)
            && !(task.names(value) && (writes || offered.isEmpty()));
    return new Recipe.Parameter(
        name,
        known.isValueFree(label) ? label : "",
        hasDefault ? value : "",
        offered == null ? List.of() : offered,
        files.contains(name),
        secrets.contains(name));
  }

  private String templateOf(CandidateStep fill, List<CandidateStep> route) {
    String value = fill.value();
    if (isSecret(fill)) {
      String name = add(labelOf(fill), "");
      secrets.add(name);
      return "{" + name + "}";
    }
    if (isConstant(fill)) {
      return value;
    }
    List<String> offered = fill.control().options();
    Optional<String> inside =
        offered == null && !fill.isUpload() ? withInnerValues(fill, route) : Optional.empty();
    if (inside.isPresent()) {
      insideTemplates.add(value);
      return inside.get();
    }
    String name =
        values.entrySet().stream()
            .filter(known -> known.getValue().strip().equals(value.strip()))
            .map(Map.Entry::getKey)
            .filter(known -> !templates.containsValue("{" + known + "}"))
            .findFirst()
            .or(() -> value.length() < MIN_SHARED_LENGTH ? Optional.empty() : nameOf(value))
            .orElseGet(() -> add(fill.isUpload() ? "File" : labelOf(fill), value));
    labels.putIfAbsent(name, labelOf(fill));
    if (offered != null) {
      options.put(name, offered);
    }
    if (fill.isUpload()) {
      files.add(name);
    }
    return "{" + name + "}";
  }

  private static boolean isSecret(CandidateStep fill) {
    return fill.hasControl() && (fill.control().secret() || fill.value().contains(UrlParts.MASK));
  }

  /** Ticking, clearing and a value that the teacher fixed need no parameter. */
  private boolean isConstant(CandidateStep fill) {
    String value = fill.value();
    return !fill.isUpload()
        && (value.isBlank()
            || lesson.fixed().contains(value)
            || value.matches("(?i)true|false")
            || (fill.isToggle() && value.matches("(?i)on|off|yes|no|(un)?checked|[01]")));
  }

  /**
   * A typed text as a template, if the task names a value in it and not the whole text. A value
   * that fills another field does not count unless it was given: a note may well repeat its title.
   */
  private Optional<String> withInnerValues(CandidateStep fill, List<CandidateStep> route) {
    String typed = fill.value();
    Optional<String> inMarkup = fill.isTyping() ? withoutMarkup(typed.strip()) : Optional.empty();
    if ((Spelling.isNamedIn(task.text(), typed) && inMarkup.isEmpty())
        || lesson.given().values().stream().anyMatch(value -> value.strip().equals(typed.strip()))
        || typed.length() > MAX_TEMPLATE_LENGTH
        || !Template.namesIn(typed).isEmpty()) {
      return Optional.empty();
    }
    List<String> candidates = new ArrayList<>(lesson.given().values());
    if (candidates.isEmpty() && inMarkup.isPresent()) {
      candidates.add(inMarkup.get());
    } else if (candidates.isEmpty()) {
      candidates.addAll(task.valuesFor(typed));
      route.forEach(other -> candidates.removeIf(value -> Spelling.isSame(other.value(), value)));
    }
    String anyValue =
        candidates.stream()
            .filter(value -> !value.isBlank())
            .sorted(Comparator.comparingInt(value -> -value.length()))
            .map(value -> Pattern.quote(value) + "|")
            .collect(Collectors.joining("", "(?iU)(?<!\\w)(?:", "(?!))(?!\\w)"));
    Matcher inner = Pattern.compile(anyValue).matcher(typed);
    String template =
        inner.replaceAll(
            at -> "{" + addUnlessKnown(labelBefore(typed, at.start()), at.group()) + "}");
    // What is left is stored, so it may hold no address and nothing like a code or an account.
    return Optional.of(template)
        .filter(text -> !text.equals(typed) && !text.matches("(?s).*(\\w@\\w|\\d{5}).*"));
  }

  /** The value in a text that has signs around it which the task has not, such as a bullet. */
  private Optional<String> withoutMarkup(String typed) {
    Matcher words = Pattern.compile("(?Us)\\w(.*\\w)?").matcher(typed);
    if (task.text().contains(typed) || !words.find() || !task.text().contains(words.group())) {
      return Optional.empty();
    }
    int start = words.start();
    int end = words.end();
    while (end < typed.length() && task.text().contains(typed.substring(start, end + 1))) {
      end++;
    }
    while (start > 0 && task.text().contains(typed.substring(start - 1, end))) {
      start--;
    }
    return Optional.of(typed.substring(start, end).strip());
  }

  /** The "city" of {@code city = 'Oslo'} or {@code city:Oslo}. */
  private static String labelBefore(String typed, int index) {
    var label =
        Pattern.compile("(?U)(\\p{L}\\w*)\\W*[=:<>]\\W*$").matcher(typed.substring(0, index));
    return label.find() ? label.group(1) : "";
  }

  /**
   * Earlier URL pieces are unrelated to a typed value if the value is short, or if the task
   * mentions it twice and so means two things.
   */
  private void findCoincidences(CandidateStep fill, List<CandidateStep> before) {
    String value = fill.value();
    boolean isFirst = before.stream().noneMatch(candidate -> candidate.value().equals(value));
    if (!isConstant(fill)
        && isFirst
        && (value.length() < MIN_SHARED_LENGTH || Spelling.countIn(task.text(), value) > 1)) {
      before.stream()
          .flatMap(candidate -> Stream.of(candidate.entry().url(), candidate.pageInfo().url()))
          .flatMap(url -> UrlParts.of(url).namedPieces())
          .filter(piece -> Spelling.isSame(PercentEncoding.decode(piece.value()), value))
          .forEach(coincidences::add);
    }
  }

  /** Adds the text by which the task picks the step's element, or the element's row. */
  private void addPicked(CandidateStep candidate) {
    Control control = candidate.control();
    if (!candidate.hasControl() || candidate.signIn()) {
      return;
    }
    if (candidate.isDrag()) {
      addDragged("Item", candidate);
      candidate.second().ifPresent(end -> addDragged("Destination", end));
      return;
    }
    // Prefer the text of a row to the name of its button: "delete the draft Plans".
    List<String> texts = control.item() == null ? List.of() : control.item().texts();
    boolean isPressed = candidate.isClick() || candidate.isToggle();
    Optional<String> row =
        texts.stream()
            .filter(text -> !text.equals(candidate.name()))
            .filter(text -> task.namesLabelInItsCase(text, !isPressed))
            .findFirst();
    boolean isContent = !control.isNavigation() && !candidate.irreversible();
    if (isPressed
        && (candidate.isLinkOrNavigation()
            ? task.namesLabel(candidate.name(), !isContent)
            : task.namesLabelInItsCase(candidate.name(), !isContent))
        && (isContent || (row.isEmpty() && !candidate.irreversible()))) {
      List<String> offered = control.options();
      String name =
          addUnlessKnown(offered == null ? "Item" : control.traits().field(), candidate.name());
      if (offered != null) {
        options.put(name, offered);
      }
    } else if (row.isPresent()) {
      addUnlessKnown("Item", row.get());
    } else if (isPressed && (isContent || !texts.isEmpty())) {
      // The 17 of a link "Invoice 17".
      task.values().stream()
          .filter(
              value ->
                  Spelling.isNamedIn(candidate.name(), value)
                      || texts.stream().anyMatch(text -> Spelling.isNamedIn(text, value)))
          .findFirst()
          .ifPresent(value -> addUnlessKnown("Item", value));
    }
  }

  private void addDragged(String label, CandidateStep end) {
    Control.Item item = end.control().item();
    Stream.concat(Stream.of(end.name()), item == null ? Stream.empty() : item.texts().stream())
        .filter(text -> task.namesLabelInItsCase(text, false))
        .findFirst()
        .ifPresent(text -> addUnlessKnown(label, text));
  }

  private void addUrlValues(CandidateStep candidate) {
    UrlParts url = UrlParts.of(candidate.entry().url());
    for (UrlParts.Field field : url.query()) {
      String value = PercentEncoding.decode(field.value());
      if (!VIEW_FIELDS.contains(field.name()) && task.namesLabel(value, false)) {
        addUnlessKnown(field.name().length() < 2 ? "Query" : field.name(), value);
      }
    }
    url.pieces().stream()
        .map(PercentEncoding::decode)
        .filter(task.values()::contains)
        .forEach(value -> addUnlessKnown("Item", value));
  }

  private static String labelOf(CandidateStep candidate) {
    String name = candidate.isTyping() ? candidate.label() : candidate.name();
    boolean namesValue = Spelling.containsPartOf(name, candidate.value());
    // A name such as "[F]" or "q" says nothing.
    return Stream.of(namesValue ? "" : name, candidate.control().traits().field())
        .filter(label -> label.replaceAll("\\P{L}", "").length() > 1 || label.matches("\\P{ASCII}"))
        .findFirst()
        .orElse(candidate.isInSearchForm() ? "Query" : candidate.isTyping() ? "Text" : "");
  }

  private String addUnlessKnown(String label, String value) {
    return nameOf(value).orElseGet(() -> add(label, value));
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
    while (lesson.given().containsKey(name)) {
      name = names.uniqueNameFor(clean);
    }
    values.put(name, value);
    labels.put(name, clean);
    return name;
  }
}
