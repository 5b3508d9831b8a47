package dev.baton.web.limits;

import dev.baton.files.Transfers;
import java.util.Arrays;
import org.eclipse.jetty.server.Request;

/**
 * A family of routes. Each has its own rate for an address, so that a flood of bad tokens keeps
 * nobody there from the console, and no browser from connecting.
 */
enum RouteClass {
  MCP("/mcp"),
  FILES("/v1/files"),
  TRANSFERS(Transfers.PATH),
  TOOLS("/v1/"),
  EXTENSION("/extension"),
  HANDOFF_LINKS("/h/"),
  OAUTH_TOKENS("/oauth/token"),
  OAUTH("/oauth/"),
  HEALTH("/healthz"),
  METRICS("/metrics"),
  IMPORT("/recipes/import"),
  PAGES("");

  private static final RouteClass[] ALL = values();

  private final String prefix;

  RouteClass(String prefix) {
    this.prefix = prefix;
  }

  static RouteClass of(Request request) {
    String path = Request.getPathInContext(request);
    return Arrays.stream(ALL)
        .filter(routeClass -> path.startsWith(routeClass.prefix))
        .findFirst()
        .orElse(PAGES);
  }

  /** Whether its routes move whole files, each on a thread, where others take a body in memory. */
  boolean streams() {
    return this == FILES || this == TRANSFERS || this == IMPORT;
  }

  /** Whether its routes turn a stranger away without reading the body. */
  boolean needsToken() {
    return this == MCP || this == TOOLS || this == FILES;
  }
}
