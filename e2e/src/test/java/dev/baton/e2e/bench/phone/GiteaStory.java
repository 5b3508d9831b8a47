package dev.baton.e2e.bench.phone;

import dev.baton.e2e.apps.Authenticator;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.bench.drivers.BatonWithPhone;
import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.Unchecked;
import dev.baton.e2e.harness.Wait;
import java.time.Duration;
import java.util.Map;

/** An agent signs in to a real Gitea, and the person gives the second factor on the phone. */
public final class GiteaStory {
  private static final Duration READING_TIME = Duration.ofSeconds(3);
  private static final Duration KEY_INTERVAL = Duration.ofMillis(600);

  private GiteaStory() {}

  /** The bytes on the phone's connections, from the link with an empty cache until after Done. */
  public static long bytesOf(BatonWithPhone baton) {
    var gitea = Gitea.shared();
    var account = gitea.newAccount();
    var person = baton.installation().person();
    var authenticator = Unchecked.get(() -> Authenticator.enrol(gitea, account, person));
    person.disconnect();
    var page = baton.agent().open(gitea.url("/user/login"));
    page.fill(page.ref("textbox \"Username or Email Address"), account.name());
    page.fill(page.ref("textbox \"Password"), account.password());
    page.click(page.ref("button \"Sign In\""));
    var handoff = baton.handOff(page);
    var phone = baton.phone();
    phone.send("Network.clearBrowserCache", Map.of());

    var before = baton.proxy().bytes();
    phone.open(handoff);
    Trial.sleep(READING_TIME);
    phone.type("Passcode", "");
    for (var digit : Unchecked.get(() -> authenticator.code(1)).toCharArray()) {
      Trial.sleep(KEY_INTERVAL);
      phone.tab().keyboard().type(String.valueOf(digit));
    }
    Trial.sleep(KEY_INTERVAL);
    phone.tab().keyboard().press("Enter");
    Wait.until(
        "the dashboard",
        () ->
            baton.installation().chromium().tabs().stream()
                .anyMatch(tab -> tab.title().startsWith(account.name() + " - Dashboard")));
    Trial.sleep(READING_TIME);
    baton.finish(handoff);
    return baton.proxy().bytes() - before;
  }
}
