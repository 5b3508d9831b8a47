package dev.baton.server;

import com.google.common.base.Ascii;

/**
 * How much Baton logs. The libraries' levels do not change, since their messages quote requests.
 */
public enum LogLevel {
  ERROR,
  WARN,
  INFO,
  DEBUG;

  /** Affects only loggers that are created after this call. */
  public void apply() {
    System.setProperty("org.slf4j.simpleLogger.log.dev.baton", Ascii.toLowerCase(name()));
  }
}
