package dev.baton.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class SetUpTest extends ConsoleFixture {
  private List<String> completedSteps() {
    return operator.page("/setup").select(".heading:has(.done)").eachAttr("id");
  }

  @Test
  void stepsFollowTheRelaysStateAndServePrintsItsLinkUntilAClientHasConnected() {
    assertThat(completedSteps()).isEmpty();
    assertThat(relay.startupMessage()).containsOnlyOnce(relay.url() + "/setup/bl_");

    var browser = new SimulatedBrowser(relay);
    Client agent = relay.agent("ada");
    Client.send(new Client(relay, "bt_wrong").post("{}"));
    for (String path : List.of("/healthz", "/v1/files/f_none", "/mcp")) {
      Client.send(agent.request(path));
    }
    assertThat(completedSteps()).containsExactly("extension", "pairing");
    assertThat(relay.startupMessage()).contains("/setup/bl_");

    agent.call("browser_pages");
    assertThat(completedSteps()).containsExactly("extension", "pairing", "client");
    assertThat(relay.startupMessage()).contains("baton console").doesNotContain("bl_");

    Element practice = operator.page("/setup").expectFirst("form[action$=/practice]");
    Element later = operator.page("/setup").expectFirst("form[action$=/practice]");
    operator.submit(practice);
    browser.socket.first(FromRelay.Practice.class);
    assertThat(completedSteps()).doesNotContain("practice");
    browser.socket.send(new FromExtension.PracticeDone());
    browser.sync();
    assertThat(completedSteps()).contains("practice");

    browser.quit();
    String next = operator.submit(later).headers().firstValue("Location").orElseThrow();
    assertThat(operator.page(next).select(".problem").text()).contains("is offline");

    relay.cli("agent", "revoke", "ada");
    relay.agent("bob");
    assertThat(completedSteps()).containsExactly("extension", "pairing", "practice");
    assertThat(operator.page("/setup").text()).doesNotContain("Baton is ready");
    relay.agent("cy", "--workspace", workspace).call("browser_pages");
    assertThat(operator.page("/setup").select("#ready").text()).contains("shares a workspace");
    assertThat(relay.run("doctor").out())
        .contains("These agents have no workspace with a paired browser: cy.");
    relay.cli("agent", "revoke", "cy");
    relay.cli("browser", "revoke", "chrome");
    assertThat(completedSteps()).isEmpty();
  }

  @Test
  void theExtensionIsToldOfEveryAddressThatTheRelayCountsAsItsOwn() {
    var address = new RelayAddress(WebUrl.parse("https://baton.example.org"), Set.of("box"), 7331);

    assertThat(address.origins())
        .containsExactlyInAnyOrder(
            "https://baton.example.org",
            "http://baton.example.org",
            "http://baton.example.org:7331",
            "http://box:7331",
            "http://127.0.0.1:7331")
        .allMatch(origin -> address.isOwn(WebUrl.parse(origin)));
  }

  @Test
  void theNoSetupLinkFlagSuppressesTheLink() {
    assertThat(relay.startupMessage("--no-setup-link"))
        .contains("baton console")
        .doesNotContain("bl_");
  }
}
