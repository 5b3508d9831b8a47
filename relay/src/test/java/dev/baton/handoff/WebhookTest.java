package dev.baton.handoff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.baton.fixture.Answer;
import dev.baton.fixture.Json;
import dev.baton.fixture.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebhookTest extends HandoffStage {
  private final List<JsonNode> notices = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private volatile String authorization;
  private HttpServer hook;

  @BeforeEach
  void startTheWebhook() throws IOException {
    hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hook.createContext(
        "/",
        exchange -> {
          authorization = exchange.getRequestHeaders().getFirst("Authorization");
          notices.add(Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          exchange.sendResponseHeaders(status.join(), -1);
          exchange.close();
        });
    hook.start();
    relay.restart("--notify-url", "http://127.0.0.1:" + hook.getAddress().getPort() + "/hook");
  }

  @AfterEach
  void stopTheWebhook() {
    status.complete(204);
    hook.stop(0);
  }

  @Test
  void thePersonIsToldOnceAndOnlyWhenTheHandoffWaits() {
    status.complete(204);
    browser.connect();
    assertThat(handoff("prepare", true, "reason", "<!channel> [here](x) @all").text())
        .contains("notified: none");

    Answer asked = handoff();
    poll(asked.get("handoff_id"));
    handoff();
    String last = relay.agent("bob").call("browser_handoff", "identity", "mail").get("link");

    Wait.until(() -> notices.size() >= 2 && notices.toString().contains(last));
    assertThat(asked.text()).contains("notified: desktop, webhook");
    assertThat(notices)
        .filteredOn(notice -> notice.get("agent").asText().equals("ada"))
        .singleElement()
        .satisfies(
            notice -> {
              assertThat(notice.get("link").asText()).isEqualTo(asked.get("link"));
              assertThat(notice.get("identity").asText()).isEqualTo("mail");
              assertThat(notice.get("reason").asText()).startsWith("<!channel>");
              assertThat(notice.get("text").asText())
                  .contains(asked.get("link"), "channel")
                  .doesNotContain("<", "[", "@");
            });
  }

  @Test
  void aWebhookThatHangsHoldsNothingUpAndOneThatFailsIsTriedAgain() {
    assertThat(handoff("ttl_s", 86_400).get("state")).isEqualTo("waiting");

    status.complete(503);

    Wait.until(
        () -> {
          relay.pass(Duration.ofSeconds(10));
          return notices.size() == 5;
        });
  }

  @Test
  void aUserAndPasswordInTheUrlAreSentAsBasicAuthentication() {
    status.complete(204);
    relay.restart(
        "--notify-url", "http://zo%C3%AB:a+b%40c@127.0.0.1:" + hook.getAddress().getPort());

    handoff();

    Wait.until(() -> !notices.isEmpty());
    assertThat(authorization)
        .isEqualTo("Basic " + Base64.getEncoder().encodeToString("zoë:a+b@c".getBytes(UTF_8)));
  }
}
