package dev.baton.console.pages;

import java.util.List;

/**
 * The names that a field offers. With more than {@link #MOST}, it takes a typed name instead.
 *
 * @param names at most one more than {@link #MOST}
 */
public record Choices(List<String> names) {
  static final int MOST = 100;

  public boolean areSeveral() {
    return names.size() > 1;
  }

  public boolean areTooMany() {
    return names.size() > MOST;
  }
}
