package dev.baton.web.limits;

import dev.baton.files.FileHandover;
import dev.baton.files.Transfers;
import dev.baton.protocol.SharedRules;
import java.util.Arrays;
import org.eclipse.jetty.server.Request;

/**
 * A group of routes. An address has a separate rate limit for each group, so that a flood of bad
 * tokens does not lock that address out of the console or keep its browsers from connecting.
 */
enum RouteClass {
  MCP("/mcp"),
  FILES("/v1/files"),
  TRANSFERS(Transfers.PATH),
  RELAY_FILES(FileHandover.PATH),
  TOOLS("/v1/"),
  EXTENSION(SharedRules.SOCKET_PATH),
  HANDOFF_LINKS(SharedRules.HANDOFF_LINK_PATH),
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

  /** Whether these routes stream files on a thread. Other routes get their body in memory. */
  boolean streamsFiles() {
    return this == FILES || this == TRANSFERS || this == RELAY_FILES || this == IMPORT;
  }

  /** Whether these routes reject a request that has no valid token without reading the body. */
  boolean needsToken() {
    return this == MCP || this == TOOLS || this == FILES;
  }
}
