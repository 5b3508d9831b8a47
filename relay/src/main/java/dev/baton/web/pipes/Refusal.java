package dev.baton.web.pipes;

import com.google.common.base.Ascii;

/**
 * Why a device's socket is not served. It is the reason of a close frame, because a web page cannot
 * read the status of a failed upgrade.
 */
enum Refusal {
  /** No such link or browser, or the browser was revoked. */
  UNKNOWN,
  /** The browser is not connected, or did not open its socket in time. */
  OFFLINE,
  /** A managed browser could not be started, or not in time. */
  NOT_STARTED,
  UPDATE_EXTENSION,
  /** Too many pipes are open. */
  BUSY;

  static final int CLOSE_CODE = 4000;

  String reason() {
    return Ascii.toLowerCase(name());
  }
}
