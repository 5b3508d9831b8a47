package dev.baton.console.pages;

import java.util.List;

/**
 * The options of a select field. With more than {@link #MAX_OPTIONS}, the form shows a text input
 * instead.
 *
 * @param names at most one more than {@link #MAX_OPTIONS}
 */
public record Choices(List<String> names) {
  static final int MAX_OPTIONS = 100;

  public boolean areSeveral() {
    return names.size() > 1;
  }

  public boolean areTooMany() {
    return names.size() > MAX_OPTIONS;
  }
}
