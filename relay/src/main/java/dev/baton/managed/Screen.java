package dev.baton.managed;

import java.util.Map;
import java.util.stream.Stream;

/** Where a managed browser draws. */
enum Screen {
  /** A window on the display of the user who runs the relay. */
  DESKTOP,
  /** A window that nobody sees, on an X server of its own. */
  XVFB,
  HEADLESS;

  static Screen choose(String osName, Map<String, String> environment) {
    boolean hasDisplay =
        osName.startsWith("Windows")
            || osName.startsWith("Mac")
            || Stream.of("DISPLAY", "WAYLAND_DISPLAY")
                .anyMatch(name -> !environment.getOrDefault(name, "").isEmpty());
    if (hasDisplay) {
      return DESKTOP;
    }
    return Programs.find(Xvfb.PROGRAM, environment).isPresent() ? XVFB : HEADLESS;
  }
}
