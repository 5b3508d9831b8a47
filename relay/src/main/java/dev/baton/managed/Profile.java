package dev.baton.managed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.protocol.Protocol;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chromium's user data folder, while no Chromium uses it. */
record Profile(BrowserFolder folder) {
  /** Chromium starts on a full disk, and then fails to save sign-ins without saying so. */
  private static final long MIN_FREE_BYTES = 50L * 1024 * 1024;

  /** A killed relay's browser takes up to five seconds to quit. */
  private static final Duration RELEASE_TIMEOUT = Duration.ofSeconds(7);

  private static final Pattern HOST_AND_PID = Pattern.compile("(.*)-(\\d{1,9})");

  /**
   * These turn off the features that call Google or the search engine, and those that offer to save
   * or fill in what a person types, in prompts that nobody may see. {@code session} keeps session
   * cookies when the last window is closed.
   */
  private static final String PREFERENCES =
      """
      {"alternate_error_pages": {"enabled": false},
       "autofill": {"credit_card_enabled": false, "profile_enabled": false},
       "browser": {"enable_spellchecking": false},
       "credentials_enable_service": false,
       "net": {"network_prediction_options": 2},
       "safebrowsing": {"enabled": false},
       "search": {"suggest_enabled": false},
       "session": {"restore_on_startup": 1},
       "signin": {"allowed": false, "allowed_on_next_startup": false},
       "translate": {"enabled": false}}""";

  /** Makes the profile ready for a start. */
  void prepare() throws IOException, StartFailure {
    if (Files.getFileStore(folder.path()).getUsableSpace() < MIN_FREE_BYTES) {
      throw new StartFailure(
          StoreException.Fault.FULL.message
              + " A browser needs "
              + (MIN_FREE_BYTES >> 20)
              + " MiB.");
    }
    requireUnlocked();
    // Chromium keeps session cookies only if it is told to restore its tabs, so it finds none.
    BrowserFolder.deleteTree(inDefault("Sessions"));
    BrowserFolder.deleteTree(inDefault("Sessions_Encrypted"));
    writePreferences();
  }

  /** Chromium runs its stored copy of an extension's worker, even when the files have changed. */
  void forgetServiceWorkers() throws IOException {
    BrowserFolder.deleteTree(inDefault("Service Worker"));
  }

  /** Chromium's lock is a link whose target names a host and a process. */
  private void requireUnlocked() throws IOException, StartFailure {
    Path lock = folder.profile().resolve("SingletonLock");
    if (!Files.isSymbolicLink(lock)) {
      return;
    }
    String holder = Files.readSymbolicLink(lock).toString();
    Matcher parts = HOST_AND_PID.matcher(holder);
    if (!parts.matches() || !parts.group(1).equals(hostName())) {
      throw new StartFailure(
          "Its profile is locked by a Chromium on another computer (%s). If that one no longer runs, delete %s."
              .formatted(holder, lock));
    }
    Optional<ProcessHandle> user =
        ProcessHandle.of(Long.parseLong(parts.group(2))).filter(this::usesThisProfile);
    if (user.isPresent() && !Programs.endsWithin(user.get().onExit(), RELEASE_TIMEOUT)) {
      throw new StartFailure(
          "Its profile is locked by another Chromium, the process %d. Quit that one."
              .formatted(user.get().pid()));
    }
    // Its process id may belong to another program by now, which Chromium would then wait for.
    Files.deleteIfExists(lock);
  }

  private boolean usesThisProfile(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains(folder.profile().toString());
  }

  /** Java's own way to the host's name asks DNS, and fails if the name is not there. */
  static String hostName() throws IOException {
    Process uname = new ProcessBuilder("uname", "-n").start();
    return new String(uname.getInputStream().readAllBytes(), UTF_8).strip();
  }

  /** Keeps the rest of what Chromium has stored there, as Chromium does only if it can parse it. */
  private void writePreferences() throws IOException {
    Path file = inDefault("Preferences");
    var json = new ObjectMapper();
    ObjectNode preferences = json.createObjectNode();
    try {
      json.readerForUpdating(preferences).readValue(Files.readAllBytes(file));
    } catch (NoSuchFileException | JacksonException unusable) {
      Files.createDirectories(file.getParent());
      preferences
          .withObjectProperty("extensions")
          .putArray("pinned_extensions")
          .add(Protocol.EXTENSION_ID);
    }
    json.readerForUpdating(preferences).readValue(PREFERENCES);
    preferences
        .withObjectProperty("download")
        .put("default_directory", folder.downloads().toString());
    Path partial =
        Files.write(inDefault("Preferences.partial"), json.writeValueAsBytes(preferences));
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private Path inDefault(String name) {
    return folder.profile().resolve("Default").resolve(name);
  }
}
