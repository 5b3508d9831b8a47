package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Actions still work with a password manager, although Chrome detaches the debugger from a tab that
 * contains another extension's frame.
 */
@OwnEnvironment(extensions = "extensions/password-manager")
class PasswordManagerSpec extends Spec {
  @ParameterizedTest
  @ValueSource(strings = {"load", "focus", "late"})
  void signingInWorksWheneverThePasswordManagersMenuAppears(String moment) {
    var page =
        agent.open(
            site.page(
                "/",
                """
        <form data-menu=%s onsubmit="event.preventDefault(); record('sent', [who.value, pass.value])">
          <input id=who><input id=pass type=password><button>Sign in</button>
        </form>
        """
                    .formatted(moment)));

    page.click("#who");
    page.fill("#who", "zoe");
    page.fill("#pass", "open sesame");
    page.click("text=Sign in");

    assertThat(site.recorded("sent")).containsExactly("[\"zoe\",\"open sesame\"]");
  }
}
