package dev.baton.e2e.bench.drivers;

import java.util.Locale;

/** The drivers that the benchmark compares, in the order of the tables. */
public enum DriverKind {
  BATON("Baton"),
  STOCK("Playwright MCP, stock"),
  TUNED("Playwright MCP, tuned"),
  DEVTOOLS("Chrome DevTools MCP"),
  AGENT_BROWSER("agent-browser"),
  CDP("Raw CDP"),
  AWAY("Baton, browser 50 ms away"),
  BESIDE("Raw CDP, beside the extension");

  private final String label;

  DriverKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** The name that {@code --with} accepts. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
