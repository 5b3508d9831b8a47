package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a recipe. Its texts are {@link Template}s, and what its action does not use is empty.
 *
 * @param url where to navigate, or the part of a URL to wait for
 * @param value what to fill in, or the text to wait for
 * @param signIn a person's step that is skipped when they are signed in already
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
    boolean requiresUserInput,
    boolean signIn) {
  /** All that a recipe can do. */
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

  /** A step that the {@code with} methods go on to fill in. */
  public static Step of(Action action) {
    return new Step(action, "", "", List.of(), null, "", "", "", false, false, false);
  }

  public static Step navigate(String url) {
    return new Step(Action.NAVIGATE, url, "", List.of(), null, "", "", "", false, false, false);
  }

  public static Step handoff(String description, boolean signIn) {
    return new Step(
        Action.HANDOFF, "", "", List.of(), null, "", "", description, false, true, signIn);
  }

  /** The first locator, then the others. */
  public List<String> locators() {
    return locator.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(locator), otherLocators.stream()).toList();
  }

  public Step withLocators(List<String> all, @Nullable Fingerprint print) {
    return new Step(
        action,
        url,
        all.isEmpty() ? "" : all.get(0),
        all.stream().skip(1).toList(),
        print,
        value,
        key,
        description,
        irreversible,
        requiresUserInput,
        signIn);
  }

  public Step withLocator(String only) {
    return withLocators(List.of(only), fingerprint);
  }

  public Step withUrl(String text) {
    return new Step(
        action,
        text,
        locator,
        otherLocators,
        fingerprint,
        value,
        key,
        description,
        irreversible,
        requiresUserInput,
        signIn);
  }

  public Step withValue(String text) {
    return new Step(
        action,
        url,
        locator,
        otherLocators,
        fingerprint,
        text,
        key,
        description,
        irreversible,
        requiresUserInput,
        signIn);
  }

  public Step withKey(String text) {
    return new Step(
        action,
        url,
        locator,
        otherLocators,
        fingerprint,
        value,
        text,
        description,
        irreversible,
        requiresUserInput,
        signIn);
  }

  public Step withDescription(String text) {
    return new Step(
        action,
        url,
        locator,
        otherLocators,
        fingerprint,
        value,
        key,
        text,
        irreversible,
        requiresUserInput,
        signIn);
  }

  public Step withIrreversible(boolean mark) {
    return new Step(
        action,
        url,
        locator,
        otherLocators,
        fingerprint,
        value,
        key,
        description,
        mark,
        requiresUserInput,
        signIn);
  }
}
