package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.DevTools.Target;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A headed Chromium with the built extension, on its own profile and display. Playwright does not
 * launch it, because a browser launched by Playwright treats background tabs as focused, keeps the
 * worker alive and turns off throttling, which would hide the faults that the specs look for.
 */
public final class Chromium implements AutoCloseable {
  /** The extension's origin, which the key in its manifest fixes. */
  public static final String EXTENSION = "chrome-extension://fmmfphjphhbkilbhipdkagmhfcoggpod";

  static final String LOOPBACK_ONLY =
      "--host-resolver-rules=MAP *.example.com 127.0.0.1, MAP *.example.net 127.0.0.1,"
          + " MAP *.example.org 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

  private static final List<String> FLAGS =
      List.of(
          "--remote-debugging-port=0",
          LOOPBACK_ONLY,
          "--no-proxy-server",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-quic",
          "--disable-gpu",
          // Each of these starts a renderer for a part of the browser's UI that no spec opens.
          "--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
          // Turns off the animations of the browser's own UI, which are painted in software.
          "--animation-duration-scale=0",
          "--no-first-run",
          "--no-default-browser-check",
          "--hide-crash-restore-bubble",
          "--password-store=basic",
          "--use-mock-keychain",
          "--lang=en-US",
          "--enable-logging=stderr",
          "--window-position=0,0",
          "--window-size=" + Display.WIDTH + "," + Display.HEIGHT);

  private final Path folder = Project.createTempFolder("chromium");
  private final Display display = new Display(folder);
  private final List<Path> extensions;
  private ChildProcess program;
  private DevTools devTools;

  /** A browser that has not started yet. It loads {@code otherExtensions} beside Baton's. */
  public Chromium(Path... otherExtensions) {
    this(Stream.concat(Stream.of(Project.EXTENSION), Stream.of(otherExtensions)).toList());
  }

  /** A browser that has not started yet, and has no extension at all. */
  public static Chromium withoutExtensions() {
    return new Chromium(List.of());
  }

  /** A browser that loads just these folders, one of which must hold Baton's extension. */
  public Chromium(List<Path> extensions) {
    this.extensions = extensions;
    // An unpacked extension survives a reload only in developer mode.
    var preferences =
        Json.parse(
            """
            {"extensions": {"ui": {"developer_mode": true}}, "credentials_enable_service": false,
             "autofill": {"profile_enabled": false, "credit_card_enabled": false},
             "translate": {"enabled": false}, "download": {"default_directory": %s}}"""
                .formatted(Json.of(downloads().toString())));
    Unchecked.run(
        () -> {
          var file = Files.createDirectories(profile().resolve("Default")).resolve("Preferences");
          Files.writeString(file, preferences.toString());
        });
  }

  /** Copies the extension's storage from another browser, to simulate a copied profile. */
  public Chromium withExtensionStorageOf(Chromium original) {
    var storage = Path.of("Default", "Local Extension Settings", URI.create(EXTENSION).getHost());
    Unchecked.run(
        () -> {
          var copy = Files.createDirectories(profile().resolve(storage));
          try (var files = Files.list(original.profile().resolve(storage))) {
            for (var file : files.toList()) {
              Files.copy(file, copy.resolve(file.getFileName()));
            }
          }
        });
    return this;
  }

  /** Starts on the same profile as before, and waits for the extension's worker. */
  public Chromium start(String... moreFlags) {
    var command = new ArrayList<>(List.of(executable(), "--user-data-dir=" + profile()));
    command.addAll(FLAGS);
    command.addAll(List.of(moreFlags));
    command.add(
        extensions.stream()
            .map(Path::toString)
            .collect(Collectors.joining(",", "--load-extension=", "")));
    if (Project.AS_ROOT) {
      command.add("--no-sandbox");
    }
    command.add("about:blank");
    var builder = new ProcessBuilder(command);
    builder.environment().putAll(display.environment());
    program = new ChildProcess(builder, log());
    devTools = new DevTools("http://" + program.awaitOutput("DevTools listening on ws://([^/]+)/"));
    Wait.until(
        "the first tab and the worker",
        () -> !tabs().isEmpty() && (extensions.isEmpty() || worker().isPresent()));
    return this;
  }

  static String executable() {
    return Optional.ofNullable(System.getenv("CHROMIUM"))
        .or(() -> Project.findProgram("chromium", "chromium-browser").map(Path::toString))
        .orElseThrow(() -> new IllegalStateException("Put Chromium on the PATH, or set CHROMIUM."));
  }

  /** Every tab and pop-up of every window. */
  public List<Target> tabs() {
    return devTools.targets().stream().filter(target -> target.type().equals("page")).toList();
  }

  /** The tabs whose address starts with {@code prefix}. */
  public List<Target> tabsAt(String prefix) {
    return tabs().stream().filter(tab -> tab.url().startsWith(prefix)).toList();
  }

  /** The address of the tab that the person is looking at. */
  public String frontUrl() {
    var query = "chrome.tabs.query({active: true, lastFocusedWindow: true})";
    return inWorker(
            query
                + ".then(([tab]) => chrome.debugger.getTargets()"
                + ".then(all => all.find(target => target.tabId === tab?.id)?.url ?? ''))")
        .asText();
  }

  /**
   * Evaluates JavaScript in the extension's worker, where the {@code chrome.*} APIs are available.
   */
  public JsonNode inWorker(String expression) {
    var worker =
        Wait.atMost(Duration.ofMinutes(1))
            .alias("the worker")
            .until(this::worker, Optional::isPresent);
    return devTools.evaluate(worker.orElseThrow(), expression);
  }

  /** The extension's worker, while it runs. */
  public Optional<Target> worker() {
    return devTools.targets().stream()
        .filter(
            target -> target.type().equals("service_worker") && target.url().startsWith(EXTENSION))
        .findFirst();
  }

  /** Quits as a person does. On SIGTERM, Chromium would leave without saving its session. */
  public void quit() {
    program.stop("INT");
  }

  /** Ends the worker, as Chrome does with an idle one. */
  public void stopWorker() {
    devTools.stopWorker(worker().orElseThrow());
  }

  /** Ends the worker, and wakes a new one with a background tab, sooner than its alarm would. */
  public void restartWorker() {
    stopWorker();
    var blank = tabsAt("about:blank").get(0);
    devTools.send(blank, "Target.createTarget", Map.of("url", "data:,", "background", true));
    Wait.until("a new worker", () -> worker().isPresent());
  }

  /** Reloads the extension, as an update does. */
  public void reloadExtension() {
    var before = worker();
    inWorker("setTimeout(() => chrome.runtime.reload())");
    Wait.until("a new worker", () -> worker().isPresent() && !worker().equals(before));
  }

  /** Sets the wall clock that the extension reads, in its worker and in the pages that are open. */
  public void skewClock(Duration offset) {
    inWorker(
        """
        (async (args) => {
          const func = (offset) => void (Date.now = () => new Date().getTime() + offset);
          const tabs = await chrome.tabs.query({ url: 'http://*/*' });
          await Promise.all(tabs.map(({ id }) => chrome.scripting.executeScript({ target: { tabId: id }, func, args })));
          func(...args);
        })([%d])"""
            .formatted(offset.toMillis()));
  }

  public DevTools devTools() {
    return devTools;
  }

  public Display display() {
    return display;
  }

  /** The browser's process: to stop, kill or suspend it. */
  public ChildProcess program() {
    return program;
  }

  public Path profile() {
    return folder.resolve("profile");
  }

  /** Where the browser saves the person's own downloads. */
  public Path downloads() {
    return folder.resolve("downloads");
  }

  /** The browser's output, which includes the consoles of pages and of the extension. */
  Path log() {
    return folder.resolve("chromium.log");
  }

  @Override
  public void close() {
    if (program != null) {
      program.kill();
    }
    display.close();
    Project.delete(folder);
  }
}
