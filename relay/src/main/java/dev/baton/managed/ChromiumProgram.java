package dev.baton.managed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.failure.FailureException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and checks the Chromium that managed browsers use. Baton never downloads one.
 *
 * @param given the value of {@code --chromium}: a path, or a name on the PATH
 */
public record ChromiumProgram(@Nullable String given, Map<String, String> environment) {
  public static final String HOW_TO_INSTALL =
      "Install one (Debian: apt install chromium; Fedora: dnf install chromium; elsewhere: Chrome for Testing), and name it with --chromium if it is not on the PATH.";

  private static final int OLDEST_VERSION = 140;
  private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(10);
  private static final Pattern VERSION = Pattern.compile("(?m)^([A-Za-z ]+) (\\d{1,4})\\.[\\d.]+");
  private static final List<String> NAMES = List.of("chromium", "chromium-browser");
  private static final List<String> ON_MACOS =
      List.of(
          "/Applications/Chromium.app/Contents/MacOS/Chromium",
          "/Applications/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing");

  /** Throws with a message for the operator if there is no such program. */
  public Path find() {
    if (given != null) {
      return Optional.of(new File(given))
          .filter(Programs::isProgram)
          .map(file -> file.toPath().toAbsolutePath())
          .or(() -> Programs.find(given, environment))
          .orElseThrow(
              () ->
                  FailureException.invalid(
                      "There is no Chromium at %s, which --chromium names. %s"
                          .formatted(given, HOW_TO_INSTALL)));
    }
    var onWindows =
        new File(environment.getOrDefault("LOCALAPPDATA", ""), "Chromium/Application/chrome.exe");
    return Stream.concat(
            NAMES.stream().flatMap(name -> Programs.find(name, environment).stream()),
            Stream.concat(ON_MACOS.stream().map(File::new), Stream.of(onWindows))
                .filter(Programs::isProgram)
                .map(File::toPath))
        .findFirst()
        .orElseThrow(() -> FailureException.invalid("No Chromium was found. " + HOW_TO_INSTALL));
  }

  /** Returns the program's path and version, or throws if it cannot load Baton's extension. */
  public String check() {
    Path program = find();
    // On Windows, --version opens a window and prints nothing.
    return Programs.isWindows() ? program.toString() : checkVersion(program, versionOf(program));
  }

  /**
   * As {@link #check}, but empty if the program tells no version, which a busy machine can cause.
   */
  Optional<String> findLastingFault() {
    try {
      Path program = find();
      String output = Programs.isWindows() ? "" : versionOf(program);
      if (VERSION.matcher(output).find()) {
        checkVersion(program, output);
      }
      return Optional.empty();
    } catch (FailureException unusable) {
      return Optional.of(unusable.failure().message());
    }
  }

  static String checkVersion(Path program, String output) {
    Matcher version = VERSION.matcher(output);
    if (!version.find()) {
      throw FailureException.invalid(
          "%s does not tell its version as a Chromium does. %s".formatted(program, HOW_TO_INSTALL));
    }
    String found = program + " is " + version.group();
    if (version.group(1).equals("Google Chrome")) {
      throw FailureException.invalid(
          found
              + ", which does not load an extension from a folder. Baton needs a Chromium. "
              + HOW_TO_INSTALL);
    }
    if (Integer.parseInt(version.group(2)) < OLDEST_VERSION) {
      throw FailureException.invalid(
          "%s, and Baton needs version %d or later. Update it.".formatted(found, OLDEST_VERSION));
    }
    if (output.strip().endsWith(" snap")) {
      throw FailureException.invalid(
          found
              + " as a snap, which may not use Baton's data folder. Baton needs another Chromium. "
              + HOW_TO_INSTALL);
    }
    return found;
  }

  private static String versionOf(Path program) {
    try {
      Process process =
          new ProcessBuilder(program.toString(), "--version")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      if (!Programs.endsWithin(process.onExit(), VERSION_TIMEOUT)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        return "";
      }
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw FailureException.invalid(program + " cannot be run: " + e.getMessage());
    }
  }
}
