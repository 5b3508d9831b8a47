package dev.baton.protocol;

/** Constants that both ends are built with. */
public final class Protocol {
  /** The protocol version of this build. */
  public static final int VERSION = 1;

  /** The oldest version of the other end that this build still works with. */
  public static final int OLDEST_VERSION = 1;

  /** The id that Chrome derives from the key in the extension's manifest. */
  public static final String EXTENSION_ID = "fmmfphjphhbkilbhipdkagmhfcoggpod";

  /** How often the extension pings. Chrome stops a service worker that is idle for 30 s. */
  public static final int HEARTBEAT_MS = 20_000;

  /** The largest frame, in bytes. Screenshots set the size; files travel over HTTP. */
  public static final int MAX_FRAME_BYTES = 16 * 1024 * 1024;

  /** The largest upload or download, in bytes. */
  public static final int MAX_FILE_BYTES = 100 * 1024 * 1024;

  /** The most pages that one agent may have. */
  public static final int MAX_PAGES = 50;

  /** The longest reason or note of a handoff, in characters. */
  public static final int MAX_REASON_LENGTH = 500;

  /** The most devices that one browser may have. */
  public static final int MAX_DEVICES = 20;

  /** The longest name of a device, in characters. */
  public static final int MAX_DEVICE_NAME_LENGTH = 40;

  /** The most entries that a demonstration may have. */
  public static final int MAX_DEMONSTRATION_ENTRIES = 300;

  /** The error message of both ends for a call on a shared tab that has left its site. */
  public static final String SHARED_TAB_LEFT =
      "The person took this shared tab to another site, or the site sent it there, so it is no longer shared with you. Open a page of your own with browser_open, or ask them to share it again.";

  private Protocol() {}
}
