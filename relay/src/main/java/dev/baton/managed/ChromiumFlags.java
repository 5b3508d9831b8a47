package dev.baton.managed;

import java.util.ArrayList;
import java.util.List;

/** A managed browser's command line. It opens no debugging port, and hides nothing from sites. */
final class ChromiumFlags {
  /** Chromium refuses to connect to this port. */
  private static final String NOWHERE = "http://127.0.0.1:9";

  private static final List<String> ALWAYS =
      List.of(
          "--no-first-run",
          "--no-default-browser-check",
          "--hide-crash-restore-bubble",
          "--noerrdialogs",
          // Keeps session cookies, also where Chromium resets the preference for that.
          "--restore-last-session",
          // A keyring may be locked or absent at the next start, and the cookies with it.
          "--password-store=basic",
          "--use-mock-keychain",
          // With the preferences in Profile, these end Chromium's own requests.
          "--disable-background-networking",
          "--disable-breakpad",
          "--disable-component-update",
          "--disable-domain-reliability",
          "--disable-sync",
          "--no-pings",
          "--component-updater=url-source=" + NOWHERE,
          "--gcm-checkin-url=" + NOWHERE,
          "--gaia-config-contents={\"urls\":{\"list_accounts_url\":{\"url\":\"%s\"}}}"
              .formatted(NOWHERE));

  private static final String FEATURES_THAT_CALL_OUT =
      "AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,OptimizationGuideModelDownloading,OptimizationHints,Translate";

  /** Each starts a renderer ahead of time, for a part of the window that is seldom opened. */
  private static final String PRELOADING_FEATURES =
      "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup";

  private ChromiumFlags() {}

  static List<String> of(BrowserFolder folder, Screen screen, boolean asRoot) {
    var flags = new ArrayList<>(ALWAYS);
    flags.add("--disable-features=" + FEATURES_THAT_CALL_OUT + "," + PRELOADING_FEATURES);
    flags.add("--user-data-dir=" + folder.profile());
    // The flag takes a list, so a comma in the data folder's path would split it.
    flags.add("--load-extension=" + folder.path().relativize(folder.extension()));
    String size = "--window-size=" + Xvfb.WIDTH + "," + Xvfb.HEIGHT;
    flags.addAll(
        switch (screen) {
          case DESKTOP -> List.of();
          // Xvfb has no GPU, and a software driver for one would take 40 MB.
          case XVFB ->
              List.of("--ozone-platform=x11", "--disable-gpu", "--window-position=0,0", size);
          case HEADLESS -> List.of("--headless", size);
        });
    if (asRoot) {
      flags.add("--no-sandbox");
    }
    flags.add("about:blank");
    return flags;
  }
}
