package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.PageInfo;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A journal entry that may become a recipe step.
 *
 * @param signIn whether it replaces all the entries of a sign-in
 */
record CandidateStep(Entry entry, boolean irreversible, boolean signIn) {
  private static final Set<String> FIELDS =
      Set.of("textbox", "searchbox", "combobox", "spinbutton");
  private static final Pattern TOGGLE = Pattern.compile("checkbox|radio|switch");

  /** Buttons that can change state in the browser, such as a cart, without any request. */
  private static final Pattern CHANGES_LOCAL_STATE =
      Pattern.compile("(?i)^\\W*(add|save|apply|set|enable|disable|switch|choose|select)\\b");

  static CandidateStep of(Entry entry) {
    return new CandidateStep(entry, isIrreversible(entry), false);
  }

  static CandidateStep navigate(String url, PageInfo pageInfo) {
    return of(new Entry(0, ActionType.NAVIGATE, "", null, "", url, "", pageInfo, false, null));
  }

  /** A sign-in by the person. {@code opener} is the link to the sign-in page, if one is needed. */
  static CandidateStep signIn(@Nullable Control opener, String from, PageInfo pageInfo) {
    var entry = new Entry(0, ActionType.HANDOFF, "", opener, "", "", from, pageInfo, false, null);
    return new CandidateStep(entry, false, true);
  }

  private static boolean isIrreversible(Entry entry) {
    Control control = entry.control();
    if (control == null || !presses(entry, control)) {
      return entry.mutated() && entry.type() != ActionType.NAVIGATE;
    }
    Control.Form form = control.form();
    if (form != null && form.search()) {
      return false;
    }
    return entry.mutated()
        || control.looksIrreversible()
        || (form != null && form.method().equals("post"));
  }

  private static boolean presses(Entry entry, Control control) {
    String role = control.traits().role();
    return entry.type() == ActionType.CLICK
        ? !FIELDS.contains(role) && !TOGGLE.matcher(role).find()
        : entry.type() == ActionType.PRESS_KEY && entry.value().endsWith("Enter");
  }

  CandidateStep asReversible() {
    return new CandidateStep(entry, false, signIn);
  }

  boolean submitsForm() {
    Control control = control();
    return irreversible && control != null && control.form() != null && presses(entry, control);
  }

  ActionType type() {
    return entry.type();
  }

  @Nullable Control control() {
    return entry.control();
  }

  PageInfo pageInfo() {
    return entry.pageInfo();
  }

  /** The accessible name of its element; empty without one. */
  String name() {
    Control control = control();
    return control == null ? "" : control.traits().name();
  }

  boolean isToggle() {
    Control control = control();
    return control != null && TOGGLE.matcher(control.traits().role()).find();
  }

  /** Whether the step took the page to another URL. */
  boolean changesUrl() {
    return type() == ActionType.NAVIGATE
        || !UrlParts.of(entry.from()).equals(UrlParts.of(pageInfo().url()));
  }

  boolean isReadOrWait() {
    return type() == ActionType.READ || type() == ActionType.WAIT_FOR;
  }

  /** Whether the effect remains after leaving the page, so that the step is never a detour. */
  boolean hasLastingEffect() {
    return entry.mutated()
        || type() == ActionType.HANDOFF
        || (irreversible && !changesUrl())
        || (type() == ActionType.CLICK
            && !changesUrl()
            && CHANGES_LOCAL_STATE.matcher(name()).find());
  }

  boolean hasSameControl(CandidateStep other) {
    Control one = control();
    Control another = other.control();
    return one != null
        && another != null
        && !one.locators().isEmpty()
        && another.locators().contains(one.locators().get(0))
        && name().equals(other.name());
  }
}
