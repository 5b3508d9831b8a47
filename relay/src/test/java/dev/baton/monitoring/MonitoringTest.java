package dev.baton.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.LogCapture;
import dev.baton.fixture.Sql;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitoringTest extends TestRelay {
  private HttpResponse<String> scrape(String token) {
    return Client.send(new Client(relay, token).request("/metrics"));
  }

  private HttpResponse<String> health() {
    return Client.get(relay.url() + "/healthz");
  }

  @Test
  void metricsRequireTheMetricsTokenEvenOnLoopback() {
    assertThat(scrape("null").statusCode()).isEqualTo(401);
    assertThat(Client.get(relay.url() + "/metrics").body()).contains("--metrics-token");

    relay.restart("--metrics-token", "sesame");

    assertThat(Client.get(relay.url() + "/metrics").statusCode()).isEqualTo(401);
    assertThat(scrape(agent.token()).statusCode()).isEqualTo(401);
    assertThat(scrape("sesam").statusCode()).isEqualTo(401);
    assertThat(scrape("sesame").statusCode()).isEqualTo(200);
  }

  @Test
  void metricsCountCallsAndEventsAndContainNoNames() {
    relay.restart("--metrics-token", "sesame");
    browser.connect();
    String page = agent.open(SITE);
    agent.tryCall("browser_click", "page_id", "p_unknown", "ref", "e1");
    agent.call("browser_handoff", "identity", "mail");

    Wait.until(
        () ->
            Stream.of(
                    "baton_tool_calls_total{outcome=\"ok\",tool=\"browser_open\"} 1.0",
                    "baton_tool_calls_total{outcome=\"page_not_found\",tool=\"browser_click\"} 1.0",
                    "baton_tool_duration_seconds_bucket{tool=\"browser_open\",le=\"0.1\"} 1",
                    "baton_events_total{action=\"handoff.waiting\",outcome=\"ok\"} 1.0")
                .allMatch(scrape("sesame").body()::contains));

    assertThat(scrape("sesame").body())
        .contains("baton_browsers_online 1.0", "baton_handoffs_unfinished 1.0", "baton_healthy 1.0")
        .contains("jvm_memory_used_bytes")
        .doesNotContain("\"ada\"", "laptop", "example.com", page);
  }

  /** SQLite fails in the same way at its own limit on pages as on a full disk. */
  private void limitPages(long pages) {
    relay
        .database()
        .atomically(() -> Sql.number(relay.database(), "PRAGMA max_page_count = " + pages));
  }

  @Test
  @SqliteOnly
  void aFullDiskIsReportedToTheAgentTheLogAndTheHealthCheckUntilThereIsSpace() {
    try (var log = new LogCapture()) {
      limitPages(1);

      ToolResult refused =
          agent.tryCall(
              "browser_handoff", "identity", "mail", "url", SITE + "/" + "a".repeat(8000));

      assertThat(refused.error()).isEqualTo("internal_error");
      assertThat(refused.text()).contains("disk", "is full");
      assertThat(health().statusCode()).isEqualTo(503);
      agent.call("browser_identities");
      for (int i = 0; i < 3; i++) {
        relay.advanceTime(Duration.ofSeconds(1));
      }
      assertThat(health().body()).contains("is full");
      assertThat(log.text()).containsOnlyOnce("ERROR Health - The disk");

      limitPages(1_000_000);
      relay.advanceOneSecond();

      assertThat(health().statusCode()).isEqualTo(200);
      agent.call("browser_handoff", "identity", "mail");
      assertThat(relay.audit("--outcome", "internal_error")).hasSize(1);
    }
  }
}
