package dev.baton.e2e.bench.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Vercel's {@code agent-browser}, through its command line. It runs the native program, as a global
 * installation does, and not npm's slower launcher. A form, the wait that its guide recommends and
 * a snapshot are one {@code batch}.
 */
public final class AgentBrowser extends SnapshotDriver {
  private static final List<String> SNAPSHOT = List.of("snapshot");

  private final ThirdPartyServer server = new ThirdPartyServer();
  private final File program;

  public AgentBrowser() {
    super("ref=(\\w+)]");
    var processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
    var folder = Project.ROOT.resolve("e2e/bench/node_modules/agent-browser/bin");
    program = folder.resolve("agent-browser-linux-" + processor).toFile();
    // The package's install script would do this, but may also download a program.
    program.setExecutable(true);
  }

  /** Its guide prefers a snapshot of only the controls. */
  @Override
  public void visit(String url, String expected) {
    batch(List.of(List.of("open", url), List.of("snapshot", "-i")));
    await(expected);
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    var commands = new ArrayList<>(fields.stream().map(this::fillCommand).toList());
    commands.addAll(List.of(clickCommand(button), waitCommand(expected), SNAPSHOT));
    batch(commands);
    expectText(expected);
  }

  @Override
  public void submitStepByStep(List<Field> fields, Control button, String expected) {
    var click = clickCommand(button);
    fields.stream().map(this::fillCommand).toList().forEach(command -> run(command, ""));
    batch(List.of(click, waitCommand(expected), SNAPSHOT));
    expectText(expected);
  }

  /** Waits only if the snapshot lacks the text, which is faster. */
  @Override
  public void click(Control control, String expected) {
    batch(List.of(clickCommand(control), SNAPSHOT));
    await(expected);
  }

  @Override
  public void snapshot(String expected) {
    run(SNAPSHOT, "");
    expectText(expected);
  }

  private List<String> fillCommand(Field field) {
    var ref = "@" + refOf(field.control());
    return switch (field.control().role()) {
      case "textbox" -> List.of("fill", ref, field.value());
      case "combobox" -> List.of("select", ref, field.value());
      default -> List.of("check", ref);
    };
  }

  private List<String> clickCommand(Control control) {
    return List.of("click", "@" + refOf(control));
  }

  private static List<String> waitCommand(String text) {
    return List.of("wait", "--text", text);
  }

  private void await(String expected) {
    expectText(expected, () -> batch(List.of(waitCommand(expected), SNAPSHOT)));
  }

  private void batch(List<List<String>> commands) {
    run(List.of("batch", "--bail"), Json.of(commands).toString());
  }

  private void run(List<String> command, String input) {
    // The first command starts a daemon, which would keep a pipe open.
    var output = server.folder().resolve("output");
    var builder =
        new ProcessBuilder(Stream.concat(Stream.of(program.getPath()), command.stream()).toList())
            .directory(server.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    var environment = builder.environment();
    environment.clear();
    environment.putAll(ThirdPartyServer.OFFLINE);
    environment.put("HOME", server.folder().toString());
    environment.put("AGENT_BROWSER_CDP", server.chromium().devTools().url());
    Unchecked.run(
        () -> {
          var process = builder.start();
          try (var in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
          }
          if (!process.waitFor(60, TimeUnit.SECONDS) || process.exitValue() != 0) {
            process.destroyForcibly();
            throw new IllegalStateException(command + " failed: " + Files.readString(output));
          }
          recordReply(new ToolReply(command.get(0), Files.readString(output), null));
        });
  }

  @Override
  public void close() {
    try {
      run(List.of("close"), "");
    } finally {
      server.close();
    }
  }
}
