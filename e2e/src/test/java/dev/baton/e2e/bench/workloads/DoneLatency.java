package dev.baton.e2e.bench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.bench.drivers.Baton;
import dev.baton.e2e.harness.Wait;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Measures the time from the person's click on Done to the waiting agent's reply, which includes
 * the page's snapshot.
 */
public final class DoneLatency {
  private static final String LOG_CLICKS =
      "() => addEventListener('click', () => console.log('clicked', Date.now()), { capture: true })";

  private DoneLatency() {}

  /** The browser and the client read the same wall clock. */
  public static Trial measure(String url, Baton baton) {
    var person = baton.installation().person();
    baton.closePage();
    baton.visit(url, "Place order");
    var request = Map.of("identity", URI.create(url).getHost(), "url", url);
    person.openLink(baton.fieldOf("link", "browser_handoff", request));
    var wait = Map.of("handoff_id", baton.fieldOf("handoff_id", "browser_handoff", request));
    var tab = person.heldTab();
    var clicked = new AtomicReference<Instant>();
    tab.onConsoleMessage(
        message -> {
          if (message.text().startsWith("clicked ")) {
            clicked.set(Instant.ofEpochMilli(Long.parseLong(message.text().substring(8))));
          }
        });
    var banner = person.banner(tab);
    banner.frame().evaluate(LOG_CLICKS);

    baton.takeReplies();
    var answered =
        CompletableFuture.supplyAsync(
            () -> {
              assertThat(baton.call("browser_handoff_wait", wait).text()).contains("Place order");
              return Instant.now();
            },
            work -> new Thread(work).start());
    Trial.sleep(Duration.ofMillis(600));
    banner.press("Done");
    var end = answered.join();
    Wait.until("the time of the click", () -> !person.tabs().isEmpty() && clicked.get() != null);
    person.disconnect();
    return new Trial(Duration.between(clicked.get(), end), baton.takeReplies());
  }
}
