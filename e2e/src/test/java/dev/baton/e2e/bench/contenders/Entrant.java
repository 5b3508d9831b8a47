package dev.baton.e2e.bench.contenders;

import java.util.Locale;

/** The contenders by name, in the order of the tables. */
public enum Entrant {
  BATON("Baton"),
  STOCK("Playwright MCP, stock"),
  TUNED("Playwright MCP, tuned"),
  DEVTOOLS("Chrome DevTools MCP"),
  CDP("Raw CDP"),
  AWAY("Baton, browser 50 ms away"),
  BESIDE("Raw CDP, beside the extension");

  private final String label;

  Entrant(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** What {@code --with} calls it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
