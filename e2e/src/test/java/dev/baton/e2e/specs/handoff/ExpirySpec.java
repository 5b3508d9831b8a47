package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.DevTools.Target;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The expiry of handoffs, and the closing of idle pages. */
@OwnEnvironment(serve = {"--handoff-ttl", "10s", "--page-retention", "8s"})
@RunsInParallel
class ExpirySpec extends Spec {
  private String url;

  @BeforeEach
  void serveAPage() {
    url = site.page("/", "<h1>Home</h1>");
    addIdentity(site);
  }

  @Test
  void aPreparedWindowClosesEvenWhileTheRelayIsDownAndTheLinkSaysToStartOver() {
    var handoff = agent.handOff(site.host(), "url", url, "prepare", true);

    relay.kill();
    eventually(() -> assertThat(chromium.tabsAt(url)).isEmpty());
    relay.start();

    handoff.awaitState("expired");
    var tab = person.visit(handoff.link());
    assertThat(tab.locator("body").innerText()).containsIgnoringCase("start over");
    awaitOnline();
  }

  @Test
  void ttlSetsTheTimeOfAHandoffWithoutAWindow() {
    var longLived = newAgent().handOff(site.host(), "ttl_s", 86_400);
    var shortLived = agent.handOff(site.host(), "ttl_s", 1);

    assertThat(shortLived.outcome().string("state")).isEqualTo("expired");

    assertThat(longLived.state()).isEqualTo("waiting");
    assertThat(Instant.parse(longLived.reply().string("expires_at")))
        .isAfter(Instant.now().plus(Duration.ofHours(23)));
  }

  @Test
  void neitherAnOpenedHandoffNorOneQueuedBehindItExpires() {
    person.tabs();
    var opened = agent.handOff(site.host(), "url", url, "prepare", true);
    var tab = person.follow(opened);
    var queued = newAgent().handOff(site.host());

    var madeLater = agent.handOff(addIdentity(sites.fresh("example.org")));
    assertThat(madeLater.outcome().string("state")).isEqualTo("expired");

    assertThat(opened.state()).isEqualTo("opened");
    assertThat(queued.state()).isEqualTo("waiting");
    person.banner(tab).press("Done");
    assertThat(opened.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void anIdlePageClosesUnlessThePersonSharedItOrOnceHeldItOrHoldsItNow() {
    var shared = site.page("/shared", "<h1>Shared</h1>");
    person.visit(shared);
    person.pressInPopup("Share this tab");
    var onceHeld = site.page("/once-held", "<h1>Once held</h1>");
    var done = agent.handOff(site.host(), "url", onceHeld);
    person.complete(done);
    done.awaitState("done");
    var elsewhere = sites.fresh("example.org");
    var held = elsewhere.page("/", "<h1>Held</h1>");
    person.follow(agent.handOff(addIdentity(elsewhere)));
    agent.open(site.page("/own", "<h1>Own</h1>"));

    eventually(
        () ->
            assertThat(agent.call("browser_pages").each("pages", "holder"))
                .containsExactly("person"));

    eventually(
        () ->
            assertThat(chromium.tabs())
                .extracting(Target::url)
                .containsExactlyInAnyOrder("about:blank", shared, onceHeld, held));
  }
}
