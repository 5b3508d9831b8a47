package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Landing;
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

  static CandidateStep navigate(String url, Landing landing) {
    return of(new Entry(0, Deed.NAVIGATE, "", null, "", url, "", landing, false, null));
  }

  /** A sign-in by the person. {@code opener} is the link to the sign-in page, if one is needed. */
  static CandidateStep signIn(@Nullable Control opener, String from, Landing landing) {
    var entry = new Entry(0, Deed.HANDOFF, "", opener, "", "", from, landing, false, null);
    return new CandidateStep(entry, false, true);
  }

  private static boolean isIrreversible(Entry entry) {
    Control control = entry.control();
    if (control == null || !presses(entry, control)) {
      return entry.mutated() && entry.type() != Deed.NAVIGATE;
    }
    Control.Form form = control.form();
    if (form != null && form.search()) {
      return false;
    }
    return entry.mutated() || control.grave() || (form != null && form.method().equals("post"));
  }

  private static boolean presses(Entry entry, Control control) {
    String role = control.traits().role();
    return entry.type() == Deed.CLICK
        ? !FIELDS.contains(role) && !TOGGLE.matcher(role).find()
        : entry.type() == Deed.PRESS_KEY && entry.value().endsWith("Enter");
  }

  CandidateStep asReversible() {
    return new CandidateStep(entry, false, signIn);
  }

  boolean submitsForm() {
    Control control = control();
    return irreversible && control != null && control.form() != null && presses(entry, control);
  }

  Deed type() {
    return entry.type();
  }

  @Nullable Control control() {
    return entry.control();
  }

  Landing landing() {
    return entry.landing();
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
    return type() == Deed.NAVIGATE
        || !UrlParts.of(entry.from()).equals(UrlParts.of(landing().url()));
  }

  boolean isReadOrWait() {
    return type() == Deed.READ || type() == Deed.WAIT_FOR;
  }

  /** Whether the effect remains after leaving the page, so that the step is never a detour. */
  boolean hasLastingEffect() {
    return entry.mutated()
        || type() == Deed.HANDOFF
        || (irreversible && !changesUrl())
        || (type() == Deed.CLICK && !changesUrl() && CHANGES_LOCAL_STATE.matcher(name()).find());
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
