package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relay that runs browsers, with an agent. Its {@code --chromium} is a script that keeps the real
 * one on loopback.
 */
public final class ManagedRelay implements AutoCloseable {
  /** What the relay's machine has to draw on. */
  public enum Machine {
    DESKTOP,
    WITH_XVFB,
    WITHOUT_XVFB
  }

  private static final String SCRIPT =
      """
      #!/bin/sh
      PATH='%s'
      . '%s'
      exec '%s' '%s' $(cat '%s') "$@"
      """;

  public final Relay relay;

  /** Only after {@link #inCluster}. */
  public final @Nullable Cluster cluster;

  public final Agent agent;
  private final Path folder = Project.createTempFolder("managed");
  private final @Nullable Display display;
  private final List<Agent> agents = new ArrayList<>();
  private final List<Person> people = new ArrayList<>();

  /** Its browsers get a debugging port, through which a spec can act as the person. */
  public static ManagedRelay withDebuggingPort(Machine machine, String... serveFlags) {
    return new ManagedRelay(false, false, machine, "--remote-debugging-port=0", serveFlags);
  }

  public static ManagedRelay start(Machine machine, String... serveFlags) {
    return new ManagedRelay(false, false, machine, "", serveFlags);
  }

  /** For measurements. */
  public static ManagedRelay asShipped(Machine machine) {
    return new ManagedRelay(true, false, machine, "");
  }

  /** The first relay of a cluster whose relays can all run browsers, with a debugging port. */
  public static ManagedRelay inCluster() {
    return new ManagedRelay(
        false, true, Machine.WITH_XVFB, "--remote-debugging-port=0 --ignore-certificate-errors");
  }

  private ManagedRelay(
      boolean asShipped,
      boolean inCluster,
      Machine machine,
      String chromiumFlags,
      String... serveFlags) {
    display = machine == Machine.DESKTOP ? new Display(folder) : null;
    setChromiumFlags(chromiumFlags);
    beforeChromium("");
    var script = folder.resolve("chromium");
    var content =
        SCRIPT.formatted(
            System.getenv("PATH"),
            folder.resolve("before"),
            Chromium.executable(),
            Chromium.LOOPBACK_ONLY,
            folder.resolve("flags"));
    Unchecked.run(() -> Files.writeString(script, content).toFile().setExecutable(true));
    var path = machine == Machine.WITHOUT_XVFB ? pathWithoutXvfb() : System.getenv("PATH");
    Consumer<Map<String, String>> variables =
        environment -> {
          environment.keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
          environment.putAll(display == null ? Map.of() : display.environment());
          environment.putAll(Map.of("PATH", path, "BATON_CHROMIUM", script.toString()));
        };
    cluster = inCluster ? Cluster.withEnvironment(variables) : null;
    relay =
        cluster == null ? Relay.onLocalhost(asShipped, variables, serveFlags) : cluster.relay(0);
    agent = newAgent("assistant");
  }

  private String pathWithoutXvfb() {
    var programs = folder.resolve("bin");
    Unchecked.run(
        () -> {
          Files.createDirectory(programs);
          for (var directory : System.getenv("PATH").split(":", -1)) {
            for (var program : requireNonNullElse(new File(directory).listFiles(), new File[0])) {
              var link = programs.resolve(program.getName());
              if (!program.getName().equals("Xvfb") && !Files.isSymbolicLink(link)) {
                Files.createSymbolicLink(link, program.toPath());
              }
            }
          }
        });
    return programs.toString();
  }

  /** Further flags for each Chromium that starts from now on, with spaces between them. */
  public void setChromiumFlags(String flags) {
    Unchecked.run(() -> Files.writeString(folder.resolve("flags"), flags));
  }

  /** A shell command that runs in a browser's folder before each Chromium from now on. */
  public void beforeChromium(String command) {
    Unchecked.run(() -> Files.writeString(folder.resolve("before"), command));
  }

  /** {@code flags} are those of {@code baton agent add}. */
  public Agent newAgent(String name, String... flags) {
    var command = Stream.concat(Stream.of("agent", "add", name), Stream.of(flags));
    var token = relay.cli(command.toArray(String[]::new)).required("token").asText();
    agents.add(new Agent(name, token, relay.url()));
    return agents.get(agents.size() - 1);
  }

  public Path folderOf(String browser) {
    for (var row : relay.cli("browser", "list")) {
      if (row.required("name").asText().equals(browser)) {
        return relay.data().resolve("browsers").resolve(row.required("id").asText());
      }
    }
    throw new IllegalArgumentException(browser);
  }

  /** Every process whose command line names the data folder's browsers, whoever its parent is. */
  public List<ProcessHandle> processes() {
    var browsers = relay.data().resolve("browsers").toString();
    return ProcessHandle.allProcesses()
        .filter(each -> commandLineOf(each).contains(browsers))
        .toList();
  }

  /** The main process of the only browser that runs. */
  public Optional<ProcessHandle> chromium() {
    return processes().stream()
        .filter(each -> commandLineOf(each).matches("(?s)(?!.*--type=).*--load-extension=.*"))
        .findFirst();
  }

  /**
   * Empty for a process that has ended. Java's own way misses a process that has renamed itself.
   */
  public static String commandLineOf(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), "cmdline"), ISO_8859_1)
          .replace('\0', ' ');
    } catch (IOException ended) {
      return "";
    }
  }

  public void awaitNoProcess() {
    Wait.until("the browsers' processes to end", () -> processes().isEmpty());
  }

  /** Of the browser's present run. */
  private DevTools devToolsOf(String browser) {
    var log = ChildProcess.read(folderOf(browser).resolve("chromium.log"));
    var address = Pattern.compile("DevTools listening on ws://([^/]+)/").matcher(log);
    return new DevTools("http://" + address.results().findFirst().orElseThrow().group(1));
  }

  public JsonNode inWorkerOf(String browser, String expression) {
    var devTools = devToolsOf(browser);
    var worker = devTools.targets().stream().filter(target -> target.url().endsWith("/worker.js"));
    return devTools.evaluate(worker.findFirst().orElseThrow(), expression);
  }

  /** Somebody at the window of the browser's present run. */
  public Person personAt(String browser) {
    people.add(new Person(() -> devToolsOf(browser)));
    return people.get(people.size() - 1);
  }

  /** Opens a page at a private address, which the person allows first. */
  public AgentPage openAllowed(Agent by, String browser, String url) {
    answerConsent(browser, by.attempt("browser_open", "url", url), "Always allow");
    return by.open(url);
  }

  public void answerConsent(String browser, Reply pending, String answer) {
    var person = personAt(browser);
    person.answerConsent(pending, answer);
    person.disconnect();
  }

  @Override
  public void close() {
    people.forEach(Person::disconnect);
    agents.forEach(Agent::close);
    if (cluster == null) {
      relay.close();
    } else {
      cluster.close();
    }
    if (display != null) {
      display.close();
    }
    Project.delete(folder);
  }
}
