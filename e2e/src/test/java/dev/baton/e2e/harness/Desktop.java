package dev.baton.e2e.harness;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Openbox on a display, with a second program and a real keyboard: for specs about the focus. */
public final class Desktop implements AutoCloseable {
  /** The title of the second program's window. */
  public static final String OTHER_PROGRAM = "Another program";

  private static final Pattern KEY = Pattern.compile("XmbLookupString gives 1 bytes.*\"(.)\"");

  private final Display display;
  private final Path keyLog;
  private final ChildProcess openbox;
  private final ChildProcess xev;

  Desktop(Display display, Path folder) {
    this.display = display;
    keyLog = folder.resolve("xev.log");
    var manager = command("openbox", "--sm-disable", "--startup", "echo started");
    openbox = new ChildProcess(manager, folder.resolve("openbox.log"));
    openbox.awaitOutput("(started)");
    xev = new ChildProcess(command("xev", "-name", OTHER_PROGRAM, "-event", "keyboard"), keyLog);
  }

  /** Focuses the window whose title starts with {@code title}, as a click on it would. */
  public void focus(String title) {
    Wait.until(
        "the focus in " + title,
        () -> {
          xdotool("search", "--onlyvisible", "--name", "^" + title, "windowactivate");
          return focusedTitle().startsWith(title);
        });
  }

  public String focusedTitle() {
    return xdotool("getactivewindow", "getwindowname");
  }

  /** Presses real keys, at eighty a second, for whichever window has the focus. */
  public void type(String text) {
    xdotool("type", "--delay", "25", text);
  }

  /** All the text that the second program has received so far. */
  public String typedInOtherProgram() {
    var log = Unchecked.get(() -> Files.readString(keyLog));
    return KEY.matcher(log).results().map(key -> key.group(1)).collect(Collectors.joining());
  }

  private String xdotool(String... arguments) {
    var command = command("xdotool");
    command.command().addAll(List.of(arguments));
    command.redirectErrorStream(true);
    var output = Unchecked.get(() -> command.start().getInputStream().readAllBytes());
    return new String(output, StandardCharsets.UTF_8).strip();
  }

  private ProcessBuilder command(String... arguments) {
    var command = new ProcessBuilder(new ArrayList<>(List.of(arguments)));
    command.environment().putAll(display.environment());
    return command;
  }

  @Override
  public void close() {
    xev.stop();
    openbox.stop();
  }
}
