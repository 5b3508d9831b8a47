package dev.baton.tools;

import java.util.List;

/** The tool that shows a page's console errors and requests. */
final class LogsTool {
  List<Tool> all() {
    return List.of();
  }
}
