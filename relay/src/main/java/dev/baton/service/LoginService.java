package dev.baton.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.store.DataFolder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;

/** How one operating system starts the relay when this user logs in. */
public sealed interface LoginService permits SystemdUnit, LaunchAgent, ScheduledTask {
  static LoginService of(
      String osName, Path home, Map<String, String> environment, ProgramRunner programs) {
    if (osName.startsWith("Windows")) {
      String user = environment.get("USERDOMAIN") + "\\" + environment.get("USERNAME");
      Path folder = DataFolder.defaultPath(osName, home, environment);
      return new ScheduledTask(folder.resolveSibling("Baton service"), user, programs);
    }
    if (osName.startsWith("Mac")) {
      return new LaunchAgent(home, programs);
    }
    return new SystemdUnit(
        DataFolder.folderIn(environment.get("XDG_CONFIG_HOME"), home.resolve(".config")), programs);
  }

  /** The file that defines the service. */
  Path file();

  /** The content of {@link #file}. */
  String definition(RelayCommand relay);

  default Charset charset() {
    return UTF_8;
  }

  /** Registers {@link #file}, and starts the relay. Fails with the system's error message. */
  void start();

  /** Stops the relay, and keeps it from starting again. {@link #file} can then be deleted. */
  void stop();

  boolean startsAtLogin();

  boolean isRunning();

  /** The file that holds the relay's log, or the command that shows it. */
  String log();
}
