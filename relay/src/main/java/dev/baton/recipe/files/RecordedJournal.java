package dev.baton.recipe.files;

import dev.baton.protocol.Control;
import dev.baton.protocol.Effects;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.PageView.OpenedPage;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.files.RecordedStep.Kind;
import dev.baton.recipe.files.RecordedStep.Refusal;
import dev.baton.recipe.learning.JournalValues;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a recording's steps as the journal that the browser would have kept. Like the browser, it
 * masks what only the person types.
 */
final class RecordedJournal {
  private static final PageId MAIN = new PageId(RecordedStep.MAIN);

  /** What a browser puts before the name in a file input's value. */
  private static final String FAKE_PATH = "C:\\fakepath\\";

  private final RecipeSite site;
  private final JournalValues withheld;
  private final BiConsumer<Integer, String> warn;
  private final SubmitDetector submits = new SubmitDetector();

  /** The tabs by target. The Recorder names a pop-up by its URL, which changes with each load. */
  private final Map<String, PageId> tabs = new HashMap<>(Map.of(RecordedStep.MAIN, MAIN));

  private final Map<PageId, PageInfo> pages = new HashMap<>();
  private final List<String> filled = new ArrayList<>();

  private RecordedJournal(
      RecipeSite site, JournalValues withheld, BiConsumer<Integer, String> warn) {
    this.site = site;
    this.withheld = withheld;
    this.warn = warn;
  }

  /** The first step must be a navigation. Throws a {@link Refusal}. */
  static List<Entry> of(
      List<RecordedStep> steps, JournalValues withheld, BiConsumer<Integer, String> warn) {
    var journal =
        new RecordedJournal(RecipeSite.of(WebUrl.parse(steps.get(0).value())), withheld, warn);
    var entries = new ArrayList<Entry>();
    for (int i = 0; i < steps.size(); i++) {
      entries.add(journal.entryOf(steps.get(i), steps.get(Math.min(i + 1, steps.size() - 1))));
    }
    return entries;
  }

  private Entry entryOf(RecordedStep step, RecordedStep next) {
    PageId tab = tabs.get(step.target());
    if (tab == null) {
      throw new Refusal(
          step.number(),
          "the step is in a pop-up, and no click or key just before it opened one on the recipe's site");
    }
    String url = step.kind() == Kind.NAVIGATE ? urlToOpen(step) : "";
    PageInfo before = pages.getOrDefault(tab, RecordedStep.page("", ""));
    PageInfo after = step.loaded() == null ? before : masked(step.loaded());
    // A run returns to the page on which a sign-in ended, which it cannot if that path is masked.
    boolean isUnreachable = step.kind() == Kind.HANDOFF && hasMaskedPath(after.url());
    pages.put(tab, isUnreachable ? before : after);
    if (step.loaded() != null && !tab.equals(MAIN)) {
      tabs.put(step.loaded().url(), tab);
    }
    boolean isUpload = step.kind() == Kind.CHANGE && step.value().startsWith(FAKE_PATH);
    return new Entry(
        0,
        isUpload ? ActionType.OTHER : step.kind().type,
        "",
        controlOf(step),
        valueOf(step),
        url,
        before.url(),
        isUnreachable ? before : after,
        submits.maySubmit(step),
        null,
        tab,
        isUpload ? Gesture.UPLOAD : step.kind().gesture,
        tab.equals(MAIN) ? openPopUp(step, next.target()) : null,
        null,
        null);
  }

  private String valueOf(RecordedStep step) {
    return switch (step.kind()) {
      case CHANGE, KEY -> step.value().replace(FAKE_PATH, "");
      case TYPING -> {
        warn.accept(
            step.number(), "Text was typed key by key, so each run asks the person to type it.");
        yield "Type the text that this step needs";
      }
      case HANDOFF -> {
        warn.accept(
            step.number(),
            "Its form has a password, code or card field, so the person fills it in and sends it.");
        yield step.value();
      }
      default -> "";
    };
  }

  /**
   * Only the opener of a pop-up gets effects, because a run checks the effects that it is given.
   */
  private @Nullable Effects openPopUp(RecordedStep step, String target) {
    if (tabs.containsKey(target)
        || !isOnSite(target)
        || !(step.isClick() || step.kind() == Kind.KEY)) {
      return null;
    }
    var opened = new OpenedPage(new PageId("opened by " + step.number()), "");
    tabs.put(target, opened.pageId());
    pages.put(opened.pageId(), masked(RecordedStep.page(target, "")));
    return new Effects(true, false, false, false, 0, List.of(opened), List.of(), List.of());
  }

  /** Until something is filled in, a link is more likely in a menu than among results. */
  private @Nullable Control controlOf(RecordedStep step) {
    Selectors selectors = step.selectors();
    if (selectors.all().isEmpty() || step.kind() == Kind.HANDOFF) {
      return null;
    }
    boolean isField = step.kind() == Kind.CHANGE;
    var values = new JournalValues(Map.of(), filled);
    if (isField) {
      filled.add(step.value());
    } else if (step.isClick()
        && values.isValueFree(selectors.label())
        && !selectors.locators(false).stream().allMatch(values::isValueFreeLocator)) {
      warn.accept(
          step.number(),
          "A selector that holds a typed value is left out, so the click does not follow that value.");
    }
    String role = !selectors.role().isEmpty() ? selectors.role() : isField ? "textbox" : "generic";
    String name = isField && selectors.isSearchBox() ? "Query" : unlessWithheld(selectors.label());
    return new Control(
        selectors.locators(isField).stream().filter(withheld::isValueFreeLocator).toList(),
        new Control.Traits("", role, name, "", "", unlessWithheld(selectors.name()), "", List.of()),
        false,
        filled.isEmpty() || role.matches("button|tab|menuitem"),
        false,
        null,
        null,
        null,
        null);
  }

  private String urlToOpen(RecordedStep step) {
    if (!isOnSite(step.value())) {
      throw new Refusal(step.number(), "the URL leaves the recipe's site");
    }
    String url = masked(RecordedStep.page(step.value(), "")).url();
    if (hasMaskedPath(url)) {
      warn.accept(
          step.number(),
          "Its address holds what the person types, so the recipe opens the home page.");
      return UrlParts.of(url).origin() + "/";
    }
    return url;
  }

  private PageInfo masked(PageInfo page) {
    UrlParts url =
        UrlParts.of(page.url())
            .map(
                (field, piece) ->
                    withheld.isValueFree(PercentEncoding.decode(piece)) ? piece : UrlParts.MASK);
    return new PageInfo(
        url.toString(), unlessWithheld(page.title()), 0, isOnSite(page.url()), null);
  }

  private static boolean hasMaskedPath(String url) {
    return (UrlParts.of(url).path() + UrlParts.of(url).route()).contains(UrlParts.MASK);
  }

  private String unlessWithheld(String text) {
    return withheld.isValueFree(text) ? text : "";
  }

  private boolean isOnSite(String url) {
    return WebUrl.tryParse(url).filter(site::covers).isPresent();
  }
}
