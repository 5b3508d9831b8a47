package dev.baton.managed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.sun.security.auth.module.UnixSystem;
import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.protocol.BrowserId;
import dev.baton.store.DataFolder;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a managed browser's Chromium, with a new pairing secret and, if it needs one, an Xvfb. */
public final class Launcher {
  private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);
  private static final Pattern FATAL_LINE =
      Pattern.compile(
          "(?m)^(?:\\[\\S*:FATAL:\\S*\\] (.+)|.*((?:Missing X server|No usable sandbox|error while loading).*))");
  private static final int MAX_QUOTED_LENGTH = 300;

  record Running(Process chromium, BrowserFolder folder) {
    /** For a Chromium that has quit by itself. */
    String describeExit() throws IOException {
      Matcher fatal = FATAL_LINE.matcher(Files.readString(folder.log(), ISO_8859_1));
      String cause = fatal.find() ? requireNonNullElse(fatal.group(1), fatal.group(2)) : "";
      return "Chromium quit with status %d%s. Its output is in %s."
          .formatted(
              chromium.exitValue(),
              cause.isEmpty() ? "" : ": " + Ascii.truncate(cause, MAX_QUOTED_LENGTH, "…"),
              folder.log());
    }
  }

  final ChromiumProgram program;
  final Screen screen;

  /** The relay's environment without its settings, which can hold tokens. */
  final Map<String, String> environment;

  /** How the database names this relay's data folder. */
  final String folderId;

  private final DataFolder data;
  private final BrowserStore browsers;
  private final String relayUrl;

  /**
   * @param relayUrl the relay's address for a program on its own machine
   */
  public Launcher(
      ChromiumProgram program,
      DataFolder data,
      String folderId,
      BrowserStore browsers,
      String relayUrl) {
    this.folderId = folderId;
    this.program = program;
    this.screen = Screen.choose(System.getProperty("os.name"), program.environment());
    this.environment = Maps.filterKeys(program.environment(), name -> !name.startsWith("BATON_"));
    this.data = data;
    this.browsers = browsers;
    this.relayUrl = relayUrl;
  }

  BrowserFolder folderOf(BrowserId id) {
    return BrowserFolder.of(data, id);
  }

  boolean hasProfileOf(Browser browser) {
    return Files.exists(folderOf(browser.id()).path());
  }

  Running launch(Browser browser, @Nullable String firstUrl, Watchdog watchdog)
      throws IOException, URISyntaxException, StartFailure {
    var command = new ArrayList<>(List.of(program.find().toString()));
    var folder = folderOf(browser.id());
    prepareFolder(folder, browser, firstUrl);
    LOG.info(
        "Starting the browser {}; screen: {}", browser.name(), Ascii.toLowerCase(screen.name()));
    boolean asRoot = !Programs.isWindows() && new UnixSystem().getUid() == 0;
    if (asRoot) {
      LOG.warn(
          "The browser {} runs without Chromium's sandbox, which does not work as root. Run the relay as another user.",
          browser.name());
    }
    command.addAll(ChromiumFlags.of(folder, screen, asRoot));
    var chromium =
        new ProcessBuilder(command)
            .directory(folder.path().toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.log().toFile());
    Programs.setEnvironment(chromium, environment);
    // A crash dump holds the browser's memory, so it stays with the profile.
    chromium.environment().put("CHROME_CONFIG_HOME", folder.path().toString());
    if (screen == Screen.XVFB) {
      chromium.environment().putAll(Xvfb.start(folder, environment, watchdog));
    }
    return new Running(watchdog.start(chromium), folder);
  }

  private void prepareFolder(BrowserFolder folder, Browser browser, @Nullable String firstUrl)
      throws IOException, URISyntaxException, StartFailure {
    folder.create();
    var profile = new Profile(folder);
    profile.prepare();
    var extension = new ExtensionCopy(folder);
    extension.update(profile);
    extension.writeStart(
        new ExtensionCopy.Start(
            relayUrl,
            browser.id(),
            browser.name(),
            browsers.renewSecret(browser.id()),
            screen != Screen.DESKTOP,
            browsers.startsWithAllSites(browser.id()),
            firstUrl));
  }
}
