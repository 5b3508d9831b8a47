package dev.baton.doctor;

import com.google.common.base.Strings;
import dev.baton.doctor.StoredState.PairedBrowser;
import dev.baton.failure.FailureException;
import dev.baton.managed.ChromiumProgram;

/** Checks the Chromium for managed browsers. Without such a browser, none is needed. */
record ChromiumCheck(ChromiumProgram program, StoredState stored) {
  private static final String CHROMIUM = "chromium";

  Finding run() {
    try {
      return Finding.ok(CHROMIUM, withRelaysChoice().check() + ".");
    } catch (FailureException unusable) {
      boolean isNeeded =
          program.given() != null || stored.browsers().stream().anyMatch(PairedBrowser::managed);
      String detail =
          unusable.failure().message().replace(ChromiumProgram.HOW_TO_INSTALL, "").strip();
      return isNeeded
          ? Finding.fail(CHROMIUM, detail, ChromiumProgram.HOW_TO_INSTALL)
          : Finding.ok(CHROMIUM, "Only a managed browser needs one. " + detail);
    }
  }

  /** Without --chromium, the program is the one that the relay was last given. */
  private ChromiumProgram withRelaysChoice() {
    return program.given() != null
        ? program
        : new ChromiumProgram(
            Strings.emptyToNull(stored.settings().get(CHROMIUM)), program.environment());
  }
}
