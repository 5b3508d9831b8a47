package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a recipe. Its texts are {@link Template}s; those that its action does not use are
 * empty.
 *
 * @param url where to navigate, or the part of a URL to wait for
 * @param value what to fill in, or the text to wait for
 * @param safe whether the operator has marked the step as reversible, overriding the heuristics
 * @param signIn whether this is a sign-in by the person, which is skipped if they are already
 *     signed in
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
    boolean signIn) {
  /** The kinds of step. */
  public enum Action {
    NAVIGATE,
    CLICK,
    FILL,
    PRESS_KEY,
    HOVER,
    WAIT_FOR,
    READ,
    HANDOFF;

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  public Step {
    otherLocators = List.copyOf(otherLocators);
    requiresUserInput |= action == Action.HANDOFF;
  }

  /** Creates an empty step. Set its fields with the {@code with} methods. */
  public static Step of(Action action) {
    return new Step(action, "", "", List.of(), null, "", "", "", false, false, false, false);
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

  public Step withLocators(List<String> all, @Nullable Fingerprint newFingerprint) {
    return with(
        draft -> {
          draft.locator = all.isEmpty() ? "" : all.get(0);
          draft.otherLocators = all.stream().skip(1).toList();
          draft.fingerprint = newFingerprint;
        });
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
          signIn);
    }
  }
}
