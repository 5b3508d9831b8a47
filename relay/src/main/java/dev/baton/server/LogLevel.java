package dev.baton.server;

import com.google.common.base.Ascii;

/** How much Baton logs. The libraries' levels stay put, since their messages quote requests. */
public enum LogLevel {
  ERROR,
  WARN,
  INFO,
  DEBUG;

  /** Holds for the loggers that are made after it. */
  public void apply() {
    System.setProperty("org.slf4j.simpleLogger.log.dev.baton", Ascii.toLowerCase(name()));
  }
}
