package dev.baton.e2e.specs.managed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.ManagedRelay.Machine;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Sites;
import dev.baton.e2e.harness.Wait;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A managed browser that may use all sites, and the relay's network. Its Chromium takes every name
 * here to loopback and can reach nothing else, whatever the relay finds for the name.
 */
class AddressesSpec {
  private static final String PUBLIC_ADDRESS = "203.0.113.7";

  @AutoClose
  private static final ManagedRelay MANAGED = ManagedRelay.withDebuggingPort(Machine.WITH_XVFB);

  @AutoClose private final Sites sites = new Sites();
  private final Agent agent = MANAGED.agent;

  @BeforeAll
  static void addTheBrowser() {
    MANAGED.relay.cli("browser", "add", "desk", "--allow-all-sites");
  }

  private Site siteAt(String address) {
    var site = sites.fresh("example.com");
    MANAGED.relay.addHost(site.host(), address);
    return site;
  }

  @Test
  void itRefusesLinkLocalAddressesAndTheRelaysOwnUnderAnyName() {
    var relayByName = "http://" + siteAt("127.0.0.1").host() + ":" + MANAGED.relay.port();
    for (var url :
        List.of(
            "http://169.254.0.9/",
            "http://[fe80::9]/",
            siteAt("169.254.0.9").origin(),
            relayByName)) {
      assertThat(agent.attempt("browser_open", "url", url).errorCode())
          .as(url)
          .isEqualTo("url_not_allowed");
    }
  }

  @Test
  void theBrowserItselfBlocksLinkLocalAddressesForEveryKindOfRequest() {
    MANAGED.relay.cli("browser", "start", "desk");
    var isBlocked =
        "chrome.declarativeNetRequest.testMatchOutcome({url: '%s', type: '%s'}).then(({matchedRules}) => matchedRules.length > 0)";
    for (var url :
        List.of(
            "http://169.254.0.9/",
            "https://a:b@0xa9fe0009:8443/x",
            "http://[::ffff:169.254.0.9]/",
            "ws://[fe80::9]/")) {
      for (var type : List.of("main_frame", "image", "xmlhttprequest")) {
        assertThat(MANAGED.inWorkerOf("desk", isBlocked.formatted(url, type)).asBoolean())
            .as(url)
            .isTrue();
      }
    }
    assertThat(
            MANAGED
                .inWorkerOf(
                    "desk", isBlocked.formatted("http://example.com/?169.254.0.9/", "image"))
                .asBoolean())
        .isFalse();

    // The proxy script treats a name without an address as it does one with a link-local address.
    MANAGED.relay.addHost("nowhere.example.edu", PUBLIC_ADDRESS);
    assertThat(agent.attempt("browser_open", "url", "http://nowhere.example.edu/").errorMessage())
        .contains("not found, or is link-local");
  }

  @Test
  void itAsksBeforeANameWithAPrivateAddress() {
    var intranet = siteAt("10.0.0.9");
    var url = intranet.page("/", "<h1>Payroll</h1>");

    var pending = agent.attempt("browser_open", "url", url);

    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    assertThat(intranet.requests("/")).isEmpty();
    MANAGED.answerConsent("desk", pending, "Allow once");
    assertThat(agent.open(url).snapshot()).contains("Payroll");
  }

  @Test
  void aHandoffsLinkDoesNotLetTheAgentLoadAPrivateAddress() {
    var intranet = siteAt("10.0.0.9");
    MANAGED.relay.cli("identity", "add", "intranet", intranet.origin());
    var handoff = agent.handOff("intranet", "url", intranet.page("/reset", "<h1>Reset</h1>"));
    var bringUp = Http.to(handoff.link()).POST(HttpRequest.BodyPublishers.noBody());

    assertThat(Http.send(bringUp).statusCode()).isEqualTo(202);

    // The browser has dealt with that request by the time that it answers a later one.
    var pending = agent.attempt("browser_open", "url", intranet.origin());
    MANAGED.answerConsent("desk", pending, "Always allow");
    assertThat(handoff.state()).isEqualTo("waiting");
    assertThat(intranet.requests("/reset")).isEmpty();
    Http.send(bringUp);
    handoff.awaitState("opened");
    handoff.cancel();
  }

  @Test
  void aNameThatIsPublicForTheRelayAndPrivateForTheBrowserCannotBeRead() {
    var rebound = siteAt(PUBLIC_ADDRESS);

    var reply =
        agent.attempt(
            "browser_open", "url", rebound.page("/", "<title>Payroll</title><h1>Payroll</h1>"));

    assertThat(rebound.requests("/")).as("it was taken for a public site").hasSize(1);
    assertThat(reply.text()).doesNotContain("Payroll");
    assertThat(agent.attempt("browser_open", "url", rebound.url("/")).errorCode())
        .isEqualTo("consent_pending");
  }

  @Test
  void noRedirectLinkOrNewTabReachesAPrivateAddressBeforeThePersonAllowsIt() {
    var shop = siteAt("127.0.0.1");
    var router = siteAt("192.168.0.1");
    var reset = router.page("/reset", "<h1>Reset</h1>");
    var redirect = shop.route("/go", request -> Response.redirect(reset));
    var page =
        MANAGED.openAllowed(
            agent,
            "desk",
            shop.page(
                "/",
                "<h1>Shop</h1><a href=%1$s>Same</a> <a href=%1$s target=_blank>New</a> <form method=post action=%1$s><button>Post</button></form>"
                    .formatted(reset)));

    for (var control : List.of("link \"Same", "link \"New", "button \"Post")) {
      assertThat(page.click(page.ref(control)).snapshot())
          .as(control)
          .contains("nothing was sent there");
    }
    var pending = page.attempt("browser_navigate", "url", redirect);

    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    assertThat(router.requests("/reset")).isEmpty();
    var repeated = page.begin("browser_navigate", "url", redirect);
    Wait.until("the redirect to be stopped again", () -> shop.requests("/go").size() == 2);
    MANAGED.answerConsent("desk", pending, "Allow once");
    repeated.join().succeeded();
    assertThat(router.requests("/reset")).hasSize(1);
  }
}
