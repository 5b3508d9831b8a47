package dev.baton.recipe.learning;

import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.Control;
import dev.baton.protocol.Effects.Tone;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.Journal.Entry;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.PageView;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A journal entry that may become a recipe step.
 *
 * @param signIn whether it replaces all the entries of a sign-in
 */
record CandidateStep(Entry entry, boolean irreversible, boolean signIn) {
  /** Stands in for the element of an action that has none. */
  private static final Control NO_CONTROL = controlAt(List.of());

  private static final Set<String> FIELDS =
      Set.of("textbox", "searchbox", "combobox", "spinbutton");
  private static final Pattern TOGGLE = Pattern.compile("checkbox|radio|switch");

  /** Buttons that can change state in the browser, such as a cart, without any request. */
  private static final Pattern CHANGES_LOCAL_STATE =
      Pattern.compile("(?i)^\\W*(add|save|apply|set|enable|disable|switch|choose|select)\\b");

  private static final Pattern CSRF_FIELD =
      Pattern.compile(
          "(?i).*(csrf|xsrf|nonce).*|_?token|authenticity_token|sectok|sesskey|form_key");

  private static final String EXPORT = "(?i)\\W*(export|download|csv|pdf|excel|xlsx?|print)\\b.*";

  /** A form that does several things sends its CSRF token with these buttons too. */
  private static final String LOOK_UP = "(?i)\\W*(filter|search|find|show|view|sort|go)\\b.*";

  private static final Pattern NEXT_PAGE =
      Pattern.compile("(?i)\\W*((next|previous)( page)?|(load|show) more|page \\d+)\\W*|[>›»]+");

  static CandidateStep of(Entry entry) {
    var reversible = new CandidateStep(withToggleAsFill(entry), false, false);
    return new CandidateStep(
        reversible.entry, reversible.mayChangeSite() && !reversible.onlyLooksIrreversible(), false);
  }

  /** An element outside the page's content, of which only the locators are known. */
  static Control controlAt(List<String> locators) {
    var traits = new Control.Traits("", "", "", "", "", "", "", List.of());
    return new Control(locators, traits, false, true, false, null, null, null, null);
  }

  /** A click flips a checkbox, so a run sets the state that the click gave it. */
  private static Entry withToggleAsFill(Entry entry) {
    Boolean was = entry.control() == null ? null : entry.control().checked();
    return entry.type() == ActionType.CLICK && was != null
        ? copyOf(entry, ActionType.FILL, String.valueOf(!was), entry, entry.mutated())
        : entry;
  }

  /** The action of {@code entry}, with the results of {@code end}. */
  private static Entry copyOf(
      Entry entry, ActionType type, String value, Entry end, boolean mutated) {
    return new Entry(
        entry.at(),
        type,
        entry.asked(),
        entry.control(),
        value,
        entry.url(),
        entry.from(),
        end.pageInfo(),
        mutated,
        end.code(),
        entry.pageId(),
        entry.gesture(),
        end.effects(),
        entry.second(),
        entry.details());
  }

  /** An action in the same tab that the journal does not have. */
  private Entry added(
      ActionType type, @Nullable Control control, String url, String from, PageInfo pageInfo) {
    return new Entry(
        0,
        type,
        "",
        control,
        "",
        url,
        from,
        pageInfo,
        false,
        null,
        entry.pageId(),
        null,
        null,
        null,
        null);
  }

  /** The text that it types over, as a fill, since that text is a value like any other. */
  Optional<CandidateStep> replacedText() {
    return Optional.ofNullable(details().replace())
        .map(
            text -> part(ActionType.FILL, controlNamed("Replaced text", control().secret()), text));
  }

  /** Its use of the second element. */
  Optional<CandidateStep> second() {
    return Optional.ofNullable(entry.second()).map(control -> part(ActionType.CLICK, control, ""));
  }

  private CandidateStep part(ActionType type, Control control, String value) {
    Entry bare = added(type, control, "", entry.from(), pageInfo());
    return new CandidateStep(copyOf(bare, type, value, bare, false), irreversible, false);
  }

  private static Control controlNamed(String name, boolean secret) {
    var traits = new Control.Traits("", "", name, "", "", "", "", List.of());
    return new Control(List.of(), traits, secret, true, false, null, null, null, null);
  }

  CandidateStep asNavigation(String url, PageInfo pageInfo) {
    return of(added(ActionType.NAVIGATE, null, url, "", pageInfo));
  }

  CandidateStep navigationToItsPage() {
    String url = entry.from().isEmpty() ? pageInfo().url() : entry.from();
    return asNavigation(url, new PageInfo(url, "", 0, true, null));
  }

  CandidateStep readOfItsPage() {
    return of(added(ActionType.READ, null, "", pageInfo().url(), pageInfo()));
  }

  /** A sign-in by the person. {@code opener} is the link to the sign-in page, if one is needed. */
  CandidateStep asSignIn(@Nullable Control opener, String from, PageInfo pageInfo) {
    return new CandidateStep(added(ActionType.HANDOFF, opener, "", from, pageInfo), false, true);
  }

  /** A confirmation dialog shows that the step is irreversible. */
  CandidateStep confirmedBy(CandidateStep accept) {
    boolean acts = type() != ActionType.NAVIGATE;
    return new CandidateStep(copyOf(entry, type(), entry.value(), accept.entry, acts), acts, false);
  }

  private boolean mayChangeSite() {
    if (isExtraction()) {
      return second().filter(next -> next.mayChangeSite() || entry.mutated()).isPresent();
    }
    if (!hasControl() || !isPress()) {
      return entry.mutated() && type() != ActionType.NAVIGATE && !isReadOrWait();
    }
    Control.Form form = control().form();
    return !isInSearchForm()
        && (entry.mutated()
            || control().looksIrreversible()
            || (form != null && form.method().equals("post"))
            || (sendsCsrfToken() && (form == null || (isClick() && !name().matches(LOOK_UP)))));
  }

  /**
   * A site puts a CSRF token into an address that changes something, unless it puts one into all.
   */
  private boolean sendsCsrfToken() {
    return hasCsrfField(entry.url()) && !hasCsrfField(entry.from());
  }

  private static boolean hasCsrfField(String url) {
    return UrlParts.of(url).query().stream()
        .anyMatch(field -> CSRF_FIELD.matcher(field.name()).matches());
  }

  /**
   * Switching to a tab, turning a page to extract it, or an export changes nothing even by POST.
   */
  boolean onlyLooksIrreversible() {
    if (isExtraction()) {
      return mayChangeSite() && second().filter(CandidateStep::turnsPage).isPresent();
    }
    return hasControl()
        && !irreversible
        && mayChangeSite()
        && !control().looksIrreversible()
        && (role().equals("tab") || (downloads() && name().matches(EXPORT)));
  }

  /** Whether it presses a button or a link, or Enter in a field. */
  boolean isPress() {
    if (isTyping()) {
      // In an editor, a line break is only text.
      return entry.value().contains("\n")
          && (control().form() != null || entry.mutated() || changesUrl());
    }
    return type() == ActionType.CLICK
        ? hasControl() && !FIELDS.contains(role()) && !isToggle()
        : type() == ActionType.PRESS_KEY && entry.value().endsWith("Enter");
  }

  boolean isClick() {
    return type() == ActionType.CLICK
        || entry.gesture() == Gesture.DOUBLE_CLICK
        || entry.gesture() == Gesture.RIGHT_CLICK;
  }

  boolean isLinkOrNavigation() {
    return !hasControl() || role().equals("link");
  }

  /** Whether it follows something in the page's content, as opposed to its menus and buttons. */
  boolean isContentLink() {
    return isClick() && !control().isNavigation();
  }

  boolean isUpload() {
    return entry.gesture() == Gesture.UPLOAD;
  }

  boolean isTyping() {
    return entry.gesture() == Gesture.TYPE;
  }

  boolean isDrag() {
    return entry.gesture() == Gesture.DRAG;
  }

  boolean isExtraction() {
    return entry.gesture() == Gesture.EXTRACT;
  }

  boolean makesFile() {
    return isExtraction() || entry.gesture() == Gesture.SAVE;
  }

  boolean entersText() {
    return isFill() || isTyping();
  }

  boolean entersValue() {
    return entersText() || isUpload();
  }

  /** Whether it uploads the file that {@code other} gives a run. */
  boolean uploadsFileOf(CandidateStep other) {
    return Objects.equals(details().fileOf(), other.entry.at())
        && (other.makesFile() || (other.downloads() && !other.irreversible));
  }

  /** Whether what it does depends on where an earlier click has put the focus or the caret. */
  boolean followsFocus() {
    return (type() == ActionType.PRESS_KEY && entry.asked().isEmpty())
        || (isTyping() && details().at() == null && details().replace() == null);
  }

  ActionDetails details() {
    return Objects.requireNonNullElse(entry.details(), ActionDetails.NONE);
  }

  boolean downloads() {
    return entry.effects() != null && !entry.effects().downloads().isEmpty();
  }

  Optional<PageId> openedTab() {
    return Optional.ofNullable(entry.effects())
        .flatMap(effects -> effects.opened().stream().findFirst())
        .map(PageView.OpenedPage::pageId);
  }

  boolean didNothing() {
    return type() == ActionType.CLICK
        && entry.effects() != null
        && !entry.effects().changed()
        && !hasLastingEffect();
  }

  /** Whether the page answered with an error. A page that a link leads to may always show one. */
  boolean wasRefused() {
    return isPress()
        && (irreversible || !changesUrl())
        && shows(Tone.ERROR)
        && !shows(Tone.SUCCESS);
  }

  private boolean shows(Tone tone) {
    return entry.effects() != null
        && entry.effects().messages().stream().anyMatch(message -> message.tone() == tone);
  }

  boolean isInTabOf(CandidateStep other) {
    return Objects.equals(entry.pageId(), other.entry.pageId());
  }

  /** Whether it begins on the page where {@code before} ended. */
  boolean canFollow(CandidateStep before) {
    return type() == ActionType.NAVIGATE
        || !isInTabOf(before)
        || UrlParts.of(before.pageInfo().url()).equals(UrlParts.of(entry.from()));
  }

  CandidateStep asReversible() {
    return new CandidateStep(entry, false, signIn);
  }

  boolean submitsForm() {
    return irreversible && control().form() != null && isPress();
  }

  boolean isInSearchForm() {
    Control.Form form = control().form();
    return form != null && form.search();
  }

  ActionType type() {
    return entry.type();
  }

  boolean isRead() {
    return type() == ActionType.READ;
  }

  boolean isFill() {
    return type() == ActionType.FILL;
  }

  /** The spaces and line breaks around a typed text belong to the step, and not to the value. */
  String value() {
    return isTyping() ? entry.value().strip() : entry.value();
  }

  boolean hasControl() {
    return entry.control() != null;
  }

  Control control() {
    return Objects.requireNonNullElse(entry.control(), NO_CONTROL);
  }

  private String role() {
    return control().traits().role();
  }

  PageInfo pageInfo() {
    return entry.pageInfo();
  }

  /** The accessible name of its element; empty without one. */
  String name() {
    return control().traits().name();
  }

  /** Its name, unless that is only the text inside an editor or a list, which changes. */
  String label() {
    return name().equals(control().traits().text()) ? "" : name();
  }

  boolean isToggle() {
    return TOGGLE.matcher(role()).find();
  }

  /** Whether the step took the page to another URL. */
  boolean changesUrl() {
    return type() == ActionType.NAVIGATE
        || !UrlParts.of(entry.from()).equals(UrlParts.of(pageInfo().url()));
  }

  boolean isReadOrWait() {
    return isRead()
        || makesFile()
        || type() == ActionType.WAIT_FOR
        || entry.gesture() == Gesture.WAIT_GONE;
  }

  /** Whether the effect remains after leaving the page, so that the step is never a detour. */
  boolean hasLastingEffect() {
    return entry.mutated()
        || downloads()
        || makesFile()
        || openedTab().isPresent()
        || type() == ActionType.HANDOFF
        || (irreversible && (!changesUrl() || sendsCsrfToken()))
        || (type() == ActionType.CLICK
            && !changesUrl()
            && CHANGES_LOCAL_STATE.matcher(name()).find());
  }

  boolean hasSameControl(CandidateStep other) {
    return hasSameLocator(other) && name().equals(other.name());
  }

  boolean hasSameLocator(CandidateStep other) {
    List<String> own = control().locators();
    return isInTabOf(other) && !own.isEmpty() && other.control().locators().contains(own.get(0));
  }

  boolean isUnrepeatable() {
    return type() == ActionType.OTHER && entry.gesture() == null;
  }

  boolean turnsPage() {
    return isClick() && NEXT_PAGE.matcher(name()).matches();
  }
}
