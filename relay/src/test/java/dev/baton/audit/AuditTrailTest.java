package dev.baton.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.LogCapture;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.Protocol;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a running relay and its commands record, as {@code baton audit} shows it. */
class AuditTrailTest extends TestRelay {
  private static final String MARKER = "zebra4711";

  private List<String> lines(String... filters) {
    return relay
        .audit(filters)
        .valueStream()
        .map(
            entry ->
                Stream.of("actor", "action", "origin", "outcome")
                    .filter(entry::has)
                    .map(field -> entry.get(field).asText())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Test
  void callsRefusalsHandoffsAndCommandsSayWhoWhatWhereAndHowItEnded() {
    String page = agent.open("https://mail.example.com/inbox?q=1");
    agent.call("browser_click", "page_id", page, "ref", "e1");
    agent.tryCall("browser_navigate", "page_id", page, "url", "https://example.org/x");
    agent.tryCall("browser_click", "page_id", "p_unknown", "ref", "e1");
    ToolResult handoff = agent.call("browser_handoff", "identity", "mail");
    browser.move(handoff.get("handoff_id"), page, HandoffMove.OPEN, HandoffMove.DONE);
    Client.send(agent.request("/v1/outcomes").POST(HttpRequest.BodyPublishers.ofString("{}")));
    new RawSocket(relay).sendAndReceive(new FromExtension.Pair(Protocol.VERSION, "1", "bp_wrong"));
    relay.audit();
    relay.cli("agent", "revoke", "ada");

    assertThat(lines())
        .containsExactly(
            "cli agent.add ok",
            "cli identity.add https://example.com ok",
            "cli pairing.add ok",
            "laptop browser.pair ok",
            "ada browser_open https://mail.example.com ok",
            "ada browser_click https://example.com ok",
            "ada browser_navigate https://example.org outside_identity",
            "ada browser_click page_not_found",
            "ada handoff.waiting https://example.com ok",
            "ada browser_handoff https://example.com ok",
            "laptop handoff.opened https://example.com ok",
            "laptop handoff.done https://example.com ok",
            "ada report_outcome invalid_argument",
            "127.0.0.1 auth.browser link_unknown",
            "cli agent.revoke ok");
    assertThat(lines("--agent", "ada", "--action", "handoff")).hasSize(3);
    assertThat(lines("--outcome", "error", "--workspace", "default")).hasSize(3);
    assertThat(lines("--since", "1m", "--limit", "1")).containsExactly("cli agent.revoke ok");
    assertThat(relay.run("audit", "--limit", "2").out()).contains("agent.revoke", "--before 14");
    assertThat(relay.audit().toString()).doesNotContain(handoff.get("link").replaceAll(".*/", ""));
  }

  @Test
  void everyToolIsAuditedAndNoArgumentReachesTheDiskOrTheLog() throws IOException {
    JsonNode tools = agent.rpc("tools/list", Map.of()).at("/result/tools");
    relay.restart("--no-crawl");
    browser.connect();
    try (var log = new LogCapture()) {
      for (JsonNode tool : tools) {
        String page = agent.open(SITE);
        String name = tool.get("name").asText();
        JsonNode parameters = tool.at("/inputSchema/properties");
        var required = new ArrayList<Object>();
        tool.at("/inputSchema/required")
            .forEach(each -> required.addAll(argumentWithMarker(each.asText(), parameters, page)));
        agent.tryCall(name, required.toArray());
        // One at a time, since some exclude each other and a refused call proves little.
        for (Map.Entry<String, JsonNode> parameter : parameters.properties()) {
          if (!required.contains(parameter.getKey()) && !isStored(name, parameter.getKey())) {
            var all = new ArrayList<>(required);
            all.addAll(argumentWithMarker(parameter.getKey(), parameters, page));
            agent.tryCall(name, all.toArray());
          }
        }
        agent.tryCall(name, MARKER, MARKER);
      }

      assertThat(relay.audit("--limit", "999").findValuesAsText("action"))
          .containsAll(tools.valueStream().map(tool -> tool.get("name").asText()).toList());
      assertThat(browser.calls.toString()).contains(MARKER);
      assertThat(relay.dataFolderText().contains(MARKER)).as("the mark is on the disk").isFalse();
      assertThat(log.text()).doesNotContain(MARKER);
    }
  }

  /** A handoff must survive a restart, so its URL and reason are stored. */
  private static boolean isStored(String tool, String parameter) {
    return tool.equals("browser_handoff") && List.of("url", "reason").contains(parameter);
  }

  private static List<Object> argumentWithMarker(String name, JsonNode parameters, String page) {
    Object value =
        switch (name) {
          case "page_id" -> page;
          case "identity" -> "mail";
          case "url", "site" -> "https://%1$s:%1$s@example.com/%1$s?%1$s#%1$s".formatted(MARKER);
          case "fields" -> List.of(Map.of("ref", MARKER, "value", MARKER));
          default ->
              switch (parameters.at("/" + name + "/type").asText()) {
                case "boolean" -> true;
                case "integer", "number" -> 1;
                case "object" -> Map.of(MARKER, MARKER);
                default -> MARKER;
              };
        };
    return List.of(name, value);
  }

  @Test
  void entriesAreDeletedAfterTheRetentionPeriod() {
    relay.restart("--audit-retention", "1h");
    relay.advanceTime(Duration.ofMinutes(61));
    agent.call("browser_identities");

    Wait.until(() -> lines().equals(List.of("ada browser_identities ok")));
  }

  @Test
  void refusedCallsBeyondTheQuotaShareOneEntry() {
    for (int sent = 0; sent < 2 * RefusalQuota.MAX_PER_MINUTE; sent += 20) {
      Client.send(
          agent.post(
              IntStream.range(sent, sent + 20)
                  .mapToObj(id -> Client.toolCall(id, "browser_click"))
                  .toList()));
    }

    assertThat(lines("--action", "browser_click")).hasSize(RefusalQuota.MAX_PER_MINUTE + 1);
  }
}
