package dev.baton.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.Wait;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.learning.JournalBuilder;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForwardedCallsTest extends ThreeRelays {
  @Test
  void aForwardedCallGetsTheSameReplyAndOneAuditEntry() {
    String page = agent.open(SITE);

    for (String tool : List.of("browser_snapshot", "browser_take_screenshot", "browser_pages")) {
      Object[] arguments =
          tool.equals("browser_pages") ? new Object[0] : new Object[] {"page_id", page};
      JsonNode local = agentOn(second).call(tool, arguments).result();

      assertThat(agentOn(third).call(tool, arguments).result()).isEqualTo(local);
      assertThat(audited(tool)).hasSize(2);
    }
  }

  @Test
  void aRefusalComesBackAndAnotherAgentsPageIsNotFound() {
    String page = agent.open(SITE);
    browser.hold(PageCommand.Click.class);
    var click = agent.callAsync("browser_click", "page_id", page, "ref", "e1");
    browser.fail(browser.nextHeld(), ErrorCode.NOT_ACTIONABLE);

    assertThat(Wait.of(click).error()).isEqualTo("not_actionable");
    assertThat(third.agent("bob").tryCall("browser_snapshot", "page_id", page).error())
        .isEqualTo("page_not_found");
  }

  @Test
  void aRepeatOnAnotherRelayIsRefusedWhileTheInputRunsAndItsDeliveryIsConfirmed() {
    String page = agent.open(SITE);
    browser.hold(PageCommand.Click.class);
    var click = agent.callAsync("browser_click", "page_id", page, "ref", "e1");
    FromRelay.Call sent = browser.nextHeld();

    assertThat(agentOn(third).tryCall("browser_click", "page_id", page, "ref", "e1").error())
        .isEqualTo("outcome_unknown");

    browser.answer(sent);
    Wait.of(click).succeeded();
    assertThat(browser.socket.first(FromRelay.Delivered.class).callId()).isEqualTo(sent.callId());
    assertThat(browser.commands(PageCommand.Click.class)).hasSize(1);
  }

  @Test
  void callsThatOvertakeEachOtherOnDifferentRelaysRunInTheOrderOfTheirIds() {
    String page = agent.open(SITE);
    // Opens the links, which takes longer than a call waits for a missing one.
    agentOn(third).call("browser_snapshot", "page_id", page);
    Wait.of(second.cluster().peers().reach(third.cluster().members().self()));
    Client.send(agent.post(Client.toolCall("call-1", "browser_snapshot", "page_id", page)));
    Client.send(agentOn(third).post(Client.message("call-2", "tools/list", Map.of())));

    var late =
        Client.sendAsync(
            agent.post(Client.toolCall("call-4", "browser_click", "page_id", page, "ref", "e4")));
    Client.send(
        agentOn(third)
            .post(Client.toolCall("call-3", "browser_click", "page_id", page, "ref", "e3")));
    Wait.of(late);

    assertThat(browser.commands(PageCommand.Click.class))
        .extracting(PageCommand.Click::ref)
        .containsExactly("e3", "e4");
  }

  @Test
  void callsThatWaitedForTheirBrowserRunInTheOrderOfTheirIds() {
    String page = agent.open(SITE);
    browser.disconnect();
    var late =
        Client.sendAsync(
            agent.post(Client.toolCall("call-8", "browser_click", "page_id", page, "ref", "e8")));
    Wait.until(() -> first.waitingCalls() == 1);
    var early =
        Client.sendAsync(
            agent.post(Client.toolCall("call-7", "browser_click", "page_id", page, "ref", "e7")));
    Wait.until(() -> first.waitingCalls() == 2);

    browser.connectTo(first);
    Wait.of(CompletableFuture.allOf(early, late));

    assertThat(browser.commands(PageCommand.Click.class))
        .extracting(PageCommand.Click::ref)
        .containsExactly("e7", "e8");
  }

  @Test
  void aCancellationOnAThirdRelayReachesTheBrowser() {
    String page = agent.open(SITE);
    browser.hold(PageCommand.Click.class);
    var click =
        Client.sendAsync(
            agent.post(Client.toolCall("x", "browser_click", "page_id", page, "ref", "e1")));
    FromRelay.Call sent = browser.nextHeld();

    var cancellation =
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", "x"));
    Client.send(agentOn(third).post(cancellation));

    assertThat(browser.socket.first(FromRelay.Cancel.class).callId()).isEqualTo(sent.callId());
    browser.fail(sent, ErrorCode.TIMEOUT);
    Wait.of(click);
  }

  @Test
  void callsFollowABrowserToAnotherRelayWhoseOldSocketIsClosed() {
    String page = agent.open(SITE);
    RawSocket old = browser.socket;

    browser.connectTo(third);
    Wait.of(old.closed);

    for (RunningRelay relay : all()) {
      agentOn(relay).call("browser_snapshot", "page_id", page);
    }
    assertThat(first.cli("browser", "list").findValuesAsText("online")).containsExactly("true");
  }

  @Test
  void anInputThatIsQueuedWhenItsBrowserMovesIsGuardedOnTheNewRelay() {
    String page = agent.open(SITE);
    browser.hold(PageCommand.Click.class);
    var running = agent.callAsync("browser_click", "page_id", page, "ref", "e1");
    browser.nextHeld();
    var queued = agent.callAsync("browser_click", "page_id", page, "ref", "e2");
    Wait.until(() -> second.runningCalls() == 2);

    browser.connectTo(third);
    FromRelay.Call sent = browser.nextHeld();

    assertThat(Wait.of(running).error()).isEqualTo("outcome_unknown");
    assertThat(agent.tryCall("browser_click", "page_id", page, "ref", "e2").error())
        .isEqualTo("outcome_unknown");
    browser.answer(sent);
    Wait.of(queued).succeeded();
    assertThat(browser.commands(PageCommand.Click.class))
        .extracting(PageCommand.Click::ref)
        .containsExactly("e1", "e2");
    assertThat(audited("browser_click")).hasSize(3);
  }

  @Test
  void aSecondCopyOfTheProfileIsRefusedOnAnotherRelay() {
    FromRelay answer = new RawSocket(third).sendAndReceive(browser.hello("another run"));

    assertThat(((FromRelay.Refused) answer).reason())
        .isEqualTo(FromRelay.Refusal.ALREADY_CONNECTED);
    agent.open(SITE);
  }

  @Test
  void anEnvelopesValuesAreKnownOnEveryRelayAlsoAfterARestart() {
    var work = JournalBuilder.at("/").click(JournalBuilder.link("help", "Help")).to("/help");
    var saved =
        new RecipeStore(first.database(), clock)
            .save(1, work.learn("show the help"), RecipeHealth.PROVEN);
    AgentId ada = first.access().agents().getNamed("ada").id();
    EnvelopeId envelope =
        first.envelopes().issue(ada, saved, Map.of("topic", "Zanzibar"), null).id();
    Wait.of(first.cluster().maps().whenCopied());

    first.restart(flags());

    for (RunningRelay relay : all()) {
      assertThat(relay.envelopes().memoryOf(envelope).asked()).containsEntry("topic", "Zanzibar");
    }
  }

  @Test
  void theRoutesForRelaysDoNotExistWithoutTheSecret() {
    String file = first.url() + "/relays/files/f_abcdefghijkl";
    var withSecret = HttpRequest.newBuilder(URI.create(file));

    assertThat(Client.get(file).body()).isEqualTo("Not Found\n");
    assertThat(
            Client.send(
                    withSecret.setHeader(
                        PeerClient.SECRET_HEADER, second.cluster().members().self().secret()))
                .body())
        .isEqualTo("Not Found\n");
    assertThat(
            Client.send(
                    withSecret.setHeader(
                        PeerClient.SECRET_HEADER, first.cluster().members().self().secret()))
                .body())
        .contains("unknown or has expired");
  }

  @ParameterizedTest
  @ValueSource(strings = {"//x/relays/files/", "/x/../relays/files/", "/%72elays/files/"})
  void noRequestIsPassedOnToARouteForRelays(String path) {
    var post =
        agentOn(second)
            .request("/v1/files?name=a.txt")
            .POST(HttpRequest.BodyPublishers.ofString("private"));
    String file = Json.parse(Client.send(post).body()).required("file_id").asText();
    String toSecond = "?notice=" + second.cluster().members().newTaggedSecret();

    assertThat(Client.get(first.url() + path + file + toSecond).statusCode()).isEqualTo(404);
  }

  @Test
  void anAgentCannotOpenAnotherRelaysAddress() {
    assertThat(agent.tryCall("browser_open", "url", third.url()).error())
        .isEqualTo("url_not_allowed");
  }
}
