package dev.baton.doctor;

import org.jspecify.annotations.Nullable;

/**
 * What one check found.
 *
 * @param fix what to do about it; null if all is well
 */
public record Finding(String check, Status status, String detail, @Nullable String fix) {
  /** FAIL means that Baton cannot work. WARN means that Baton works, or will once it is set up. */
  public enum Status {
    OK,
    WARN,
    FAIL
  }

  static Finding ok(String check, String detail) {
    return new Finding(check, Status.OK, detail, null);
  }

  static Finding warn(String check, String detail, String fix) {
    return new Finding(check, Status.WARN, detail, fix);
  }

  static Finding fail(String check, String detail, String fix) {
    return new Finding(check, Status.FAIL, detail, fix);
  }
}
