package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import dev.baton.protocol.ActionDetails;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a recipe. Its texts are {@link Template}s; those that its action does not use are
 * empty.
 *
 * @param url where to navigate, or the part of a URL to wait for
 * @param value what to fill in or type, or the text to wait for
 * @param safe whether the step is known to be reversible, whatever its element looks like
 * @param signIn whether this is a sign-in by the person, which is skipped if they are already
 *     signed in
 * @param tab 0 for the run's own page, 1 for the first tab that a step opens, and so on
 * @param expects absent if the step's effects were not recorded
 * @param second the element on which a drag ends, or the control for an extraction's next page
 * @param details absent if the step has none
 */
public record Step(
    @JsonSetter(nulls = Nulls.FAIL) Action action,
    String url,
    String locator,
    List<String> otherLocators,
    @JsonSetter(nulls = Nulls.SET) @Nullable Fingerprint fingerprint,
    String value,
    String key,
    String description,
    boolean irreversible,
    boolean safe,
    boolean requiresUserInput,
    boolean signIn,
    int tab,
    @JsonSetter(nulls = Nulls.SET) @Nullable ExpectedEffects expects,
    @JsonSetter(nulls = Nulls.SET) @Nullable Element second,
    @JsonSetter(nulls = Nulls.SET) @Nullable ActionDetails details) {
  /** The description of a step that {@link #isByPosition}. It is stored: do not reword it. */
  public static final String BY_POSITION = "The entry at this place in the list";

  /** An element besides the step's own. The first locator is the best. */
  public record Element(
      List<String> locators,
      @JsonSetter(nulls = Nulls.SET) @Nullable Fingerprint fingerprint,
      String description) {}

  /** The kinds of step. */
  public enum Action {
    NAVIGATE,
    CLICK,
    FILL,
    PRESS_KEY,
    HOVER,
    WAIT_FOR,
    READ,
    HANDOFF,
    DOUBLE_CLICK,
    RIGHT_CLICK,
    UPLOAD,
    WAIT_GONE,
    TYPE,
    DRAG,
    EXTRACT,
    SAVE;

    public boolean entersText() {
      return this == FILL || this == TYPE;
    }

    public boolean makesFile() {
      return this == EXTRACT || this == SAVE;
    }

    /** Whether it returns the page's content, as text or as a file. */
    public boolean reads() {
      return this == READ || makesFile();
    }

    public boolean isWait() {
      return this == WAIT_FOR || this == WAIT_GONE;
    }

    public boolean isReadOrWait() {
      return reads() || isWait();
    }

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  public Step {
    otherLocators = List.copyOf(otherLocators);
    requiresUserInput |= action == Action.HANDOFF;
    details = ActionDetails.NONE.equals(details) ? null : details;
  }

  /** Creates an empty step. Set its fields with the {@code with} methods. */
  public static Step of(Action action) {
    return new Step(
        action, "", "", List.of(), null, "", "", "", false, false, false, false, 0, null, null,
        null);
  }

  public static Step navigate(String url) {
    return of(Action.NAVIGATE).withUrl(url);
  }

  public static Step handoff(String description, boolean signIn) {
    return of(Action.HANDOFF).withDescription(description).with(draft -> draft.signIn = signIn);
  }

  /** The first locator, then the others. */
  public List<String> locators() {
    return locator.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(locator), otherLocators.stream()).toList();
  }

  /** The first locator of the second element; empty without one. */
  public String secondLocator() {
    return second == null ? "" : second.locators().stream().findFirst().orElse("");
  }

  public ActionDetails detailsOrNone() {
    return Objects.requireNonNullElse(details, ActionDetails.NONE);
  }

  /** The text that the step types over; empty if there is none. */
  public String replaced() {
    return Objects.requireNonNullElse(detailsOrNone().replace(), "");
  }

  /** The templates that decide what the step does. */
  public List<String> templates() {
    return List.of(url, value, replaced(), locator, secondLocator());
  }

  /** The details and the second element, under the names that the action's tool gives them. */
  public Map<String, Object> arguments() {
    return StepArguments.of(this);
  }

  /** Whether the step takes whichever entry is at one position of a list. */
  @JsonIgnore
  public boolean isByPosition() {
    return description.startsWith(BY_POSITION);
  }

  public boolean givesFile() {
    return action.makesFile() || (expects != null && expects.download());
  }

  public boolean opensTab() {
    return expects != null && expects.newTab();
  }

  public boolean closesTab() {
    return expects != null && expects.closesTab();
  }

  public Step withTab(int number) {
    return with(draft -> draft.tab = number);
  }

  public Step withExpects(@Nullable ExpectedEffects effects) {
    return with(draft -> draft.expects = effects);
  }

  public Step withLocators(List<String> all, @Nullable Fingerprint newFingerprint) {
    return with(
        draft -> {
          draft.locator = all.isEmpty() ? "" : all.get(0);
          draft.otherLocators = all.stream().skip(1).toList();
          draft.fingerprint = newFingerprint;
        });
  }

  public Step withSecond(@Nullable Element element) {
    return with(draft -> draft.second = element);
  }

  public Step withDetails(@Nullable ActionDetails changed) {
    return with(draft -> draft.details = changed);
  }

  public Step withLocator(String only) {
    return withLocators(List.of(only), fingerprint);
  }

  public Step withUrl(String text) {
    return with(draft -> draft.url = text);
  }

  public Step withValue(String text) {
    return with(draft -> draft.value = text);
  }

  public Step withKey(String text) {
    return with(draft -> draft.key = text);
  }

  public Step withDescription(String text) {
    return with(draft -> draft.description = text);
  }

  public Step withIrreversible(boolean mark) {
    return with(draft -> draft.irreversible = mark);
  }

  public Step markedSafe() {
    return withIrreversible(false).with(draft -> draft.safe = true);
  }

  /** Undoes {@link #markedSafe}. */
  public Step markedIrreversible() {
    return withIrreversible(true).with(draft -> draft.safe = false);
  }

  private Step with(Consumer<Draft> change) {
    var draft = new Draft();
    change.accept(draft);
    return draft.step();
  }

  /** A mutable copy of this step. */
  private final class Draft {
    String url = url();
    String locator = locator();
    List<String> otherLocators = otherLocators();
    @Nullable Fingerprint fingerprint = fingerprint();
    String value = value();
    String key = key();
    String description = description();
    boolean irreversible = irreversible();
    boolean safe = safe();
    boolean signIn = signIn();
    int tab = tab();
    @Nullable ExpectedEffects expects = expects();
    @Nullable Element second = second();
    @Nullable ActionDetails details = details();

    Step step() {
      return new Step(
          action,
          url,
          locator,
          otherLocators,
          fingerprint,
          value,
          key,
          description,
          irreversible,
          safe,
          requiresUserInput,
          signIn,
          tab,
          expects,
          second,
          details);
    }
  }
}
