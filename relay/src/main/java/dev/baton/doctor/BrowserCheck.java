package dev.baton.doctor;

import static java.util.stream.Collectors.joining;

import dev.baton.doctor.StoredState.PairedBrowser;
import dev.baton.store.DataFolder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Checks that the paired browsers are online, and that their extension versions match.
 *
 * @param version of the extension that is packed in this jar
 */
record BrowserCheck(
    StoredState stored, DataFolder folder, String version, UnaryOperator<String> command) {
  private static final String BROWSER = "browser";
  private static final String EXTENSION = "extension";
  private static final int MAX_NAMES_SHOWN = 5;

  List<Finding> run(boolean running) {
    return List.of(checkOnline(running), checkExtensions(running));
  }

  private Finding checkOnline(boolean running) {
    if (stored.browsers().isEmpty()) {
      return Finding.warn(
          BROWSER,
          "No browser is paired.",
          "Load the extension from %s at chrome://extensions, then run: %s\nOr let the relay run a browser: %s"
              .formatted(
                  folder.extension(), command.apply("pair"), command.apply("serve --browser")));
    }
    for (PairedBrowser browser : stored.browsers()) {
      if (browser.startFailure() != null) {
        return Finding.warn(
            BROWSER,
            "The last start of %s failed. %s".formatted(browser.name(), browser.startFailure()),
            "Remove the cause, and run: " + command.apply("browser start NAME"));
      }
    }
    Predicate<PairedBrowser> isOnline = browser -> running && browser.connected();
    List<String> offline = names(isOnline.negate().and(browser -> !browser.managed()));
    return offline.isEmpty()
        ? Finding.ok(
            BROWSER,
            (listing("Online", names(isOnline))
                    + listing("Stopped until wanted", names(isOnline.negate())))
                .strip())
        : Finding.warn(
            BROWSER,
            "Offline: " + abbreviate(offline) + ".",
            running
                ? "Start that Chrome; the extension's popup says why it cannot connect. If it is gone for good, run: "
                    + command.apply("browser revoke NAME")
                : "Start the relay, and it reconnects by itself.");
  }

  private static String listing(String label, List<String> names) {
    return names.isEmpty() ? "" : label + ": " + abbreviate(names) + ". ";
  }

  private Finding checkExtensions(boolean running) {
    // A relay that has never run here has not unpacked it yet.
    boolean hasBeenUsed = folder.hasDatabase() || folder.belongsToPostgres();
    if (stored.settings().containsKey("run_id") && hasBeenUsed && !folder.hasExtension()) {
      return Finding.fail(
          EXTENSION,
          folder.extension() + " is gone, so a Chrome that loaded it from there loses Baton.",
          "Move it back, or %s the relay, which writes it again."
              .formatted(running ? "restart" : "start"));
    }
    String update =
        "Copy %s over the browser's own folder if that is another, and press Reload on Baton at chrome://extensions."
            .formatted(folder.extension());
    // An earlier refusal no longer matters once every browser is connected.
    boolean anyMissing =
        stored.browsers().isEmpty()
            || (running && !names(browser -> !browser.connected() && !browser.managed()).isEmpty());
    if (anyMissing && stored.refusals().contains("update_extension")) {
      return Finding.fail(EXTENSION, "An extension was refused as too old.", update);
    }
    if (anyMissing && stored.refusals().contains("update_relay")) {
      return Finding.fail(EXTENSION, "An extension was refused as too new.", "Update Baton.");
    }
    List<String> older = describeOtherVersions(-1);
    if (!older.isEmpty()) {
      return Finding.warn(
          EXTENSION, "Older than " + version + ": " + abbreviate(older) + ".", update);
    }
    List<String> newer = describeOtherVersions(1);
    if (!newer.isEmpty()) {
      return Finding.warn(
          EXTENSION, "Newer than " + version + ": " + abbreviate(newer) + ".", "Update Baton.");
    }
    return Finding.ok(EXTENSION, "Version " + version + ", and no browser has told of another.");
  }

  /** Describes the browsers whose extension is older ({@code sign} -1) or newer (1). */
  private List<String> describeOtherVersions(int sign) {
    return stored.browsers().stream()
        .filter(
            browser ->
                // A managed browser gets the jar's extension at its next start.
                !browser.managed()
                    && browser.extensionVersion() != null
                    && Integer.signum(
                            Arrays.compare(
                                parseVersion(browser.extensionVersion()), parseVersion(version)))
                        == sign)
        .map(browser -> browser.name() + " has " + browser.extensionVersion())
        .toList();
  }

  private static int[] parseVersion(String version) {
    return Arrays.copyOf(
        Arrays.stream(version.split("\\.", -1)).mapToInt(Integer::parseInt).toArray(), 4);
  }

  private List<String> names(Predicate<PairedBrowser> filter) {
    return stored.browsers().stream().filter(filter).map(PairedBrowser::name).toList();
  }

  static String abbreviate(List<String> names) {
    return names.stream().limit(MAX_NAMES_SHOWN).collect(joining(", "))
        + (names.size() > MAX_NAMES_SHOWN
            ? " and " + (names.size() - MAX_NAMES_SHOWN) + " more"
            : "");
  }
}
