package dev.baton.recipe.learning;

import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.Control;
import dev.baton.protocol.Effects;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.PageView.Wall;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Template;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Builds a journal as a browser would record it. Methods such as {@link #to} amend the last entry.
 */
public final class JournalBuilder {
  public static final String SITE = "https://example.com";

  private final List<Entry> entries = new ArrayList<>();
  private PageId tab = new PageId("first");
  private PageInfo currentPage = page("/");

  public static JournalBuilder at(String path) {
    return new JournalBuilder().open(path);
  }

  public static PageInfo page(String path) {
    return new PageInfo(SITE + path, "Page at " + PercentEncoding.decode(path), 200, true, null);
  }

  public static Control field(String id, String label) {
    return control("input", "textbox", id, label, true, null);
  }

  public static Control searchBox() {
    return control("input", "searchbox", "q", "Search", true, new Control.Form("get", true));
  }

  public static Control secret(String id, String label) {
    Control open = field(id, label);
    return new Control(open.locators(), open.traits(), true, true, false, null, null, null, null);
  }

  public static Control button(String id, String name) {
    return control("button", "button", id, name, true, null);
  }

  public static Control submit(String id, String name) {
    return control("button", "button", id, name, true, new Control.Form("post", false));
  }

  public static Control link(String id, String name) {
    return control("a", "link", id, name, false, null);
  }

  private static Control control(
      String tag, String role, String id, String name, boolean isNavigation, Control.Form form) {
    return new Control(
        List.of(
            "#" + id,
            "role=" + role + "[name=" + Template.quote(name) + "]",
            "body > " + tag + ":nth-of-type(1)"),
        new Control.Traits(tag, role, name, id, name, "", "", List.of()),
        false,
        isNavigation,
        false,
        form,
        null,
        null,
        null);
  }

  public JournalBuilder open(String path) {
    return add(ActionType.NAVIGATE, null, "", SITE + path).landOn(page(path));
  }

  public JournalBuilder click(Control control) {
    return add(ActionType.CLICK, control, "", "");
  }

  public JournalBuilder fill(Control control, String value) {
    return add(ActionType.FILL, control, value, "");
  }

  public JournalBuilder enter(Control control) {
    return add(ActionType.PRESS_KEY, control, "Enter", "");
  }

  public JournalBuilder type(Control control, String text, ActionDetails details) {
    return gesture(Gesture.TYPE, control, text, null, details);
  }

  public JournalBuilder gesture(
      Gesture gesture, Control control, String value, Control second, ActionDetails details) {
    add(ActionType.OTHER, control, value, "");
    Entry last = entries.remove(entries.size() - 1);
    entries.add(
        new Entry(
            last.at(),
            last.type(),
            last.asked(),
            control,
            value,
            "",
            last.from(),
            currentPage,
            false,
            null,
            tab,
            gesture,
            null,
            second,
            details));
    return this;
  }

  public JournalBuilder perform(ActionType type, String value) {
    return add(type, null, value, "");
  }

  public JournalBuilder to(String path) {
    return landOn(page(path));
  }

  public JournalBuilder toSignInPage(String path) {
    return landOn(new PageInfo(SITE + path, "Sign in", 200, true, Wall.LOGIN));
  }

  /** The address that was asked for before a redirect. */
  public JournalBuilder via(String path) {
    Entry last = last();
    return amend(SITE + path, last.pageInfo(), last.mutated(), last.code());
  }

  public JournalBuilder landOn(PageInfo pageInfo) {
    currentPage = pageInfo;
    Entry last = last();
    return amend(last.url(), pageInfo, last.mutated(), last.code());
  }

  public JournalBuilder posting() {
    return amend(last().url(), last().pageInfo(), true, null);
  }

  public static Effects effects(boolean wrote, Effects.Message... messages) {
    return new Effects(true, false, false, wrote, 0, List.of(), List.of(), List.of(messages));
  }

  public JournalBuilder showing(Effects.Message... messages) {
    return amend(
        last().url(),
        last().pageInfo(),
        last().mutated(),
        null,
        effects(last().mutated(), messages));
  }

  public JournalBuilder inTab(String id) {
    tab = new PageId(id);
    return this;
  }

  public JournalBuilder failing(ErrorCode code) {
    return amend(last().url(), last().pageInfo(), false, code);
  }

  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  public Recipe learn(String task) {
    return RecipeLearner.learn(Lesson.of(Recipe.Source.LEARNED, entries, task, Map.of())).recipe();
  }

  private Entry last() {
    return entries.get(entries.size() - 1);
  }

  private JournalBuilder amend(String url, PageInfo pageInfo, boolean mutated, ErrorCode code) {
    return amend(url, pageInfo, mutated, code, last().effects());
  }

  private JournalBuilder amend(
      String url, PageInfo pageInfo, boolean mutated, ErrorCode code, Effects effects) {
    Entry last = entries.remove(entries.size() - 1);
    entries.add(
        new Entry(
            last.at(),
            last.type(),
            last.asked(),
            last.control(),
            last.value(),
            url,
            last.from(),
            pageInfo,
            mutated,
            code,
            last.pageId(),
            last.gesture(),
            effects,
            last.second(),
            last.details()));
    return this;
  }

  private JournalBuilder add(ActionType type, Control control, String value, String url) {
    String asked = control == null ? "" : control.locators().get(0);
    String from = entries.isEmpty() ? "" : currentPage.url();
    entries.add(
        new Entry(
            entries.size() + 1,
            type,
            asked,
            control,
            value,
            url,
            from,
            currentPage,
            false,
            null,
            tab,
            null,
            null,
            null,
            null));
    return this;
  }
}
