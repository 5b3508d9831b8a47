package dev.baton.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ToolClientTest {
  private static final String RESULT = "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"a\":\"世\"}}";

  private final AtomicInteger requests = new AtomicInteger();

  private JsonNode callAnsweredBy(HttpHandler answer) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.getRequestBody().readAllBytes();
          answer.handle(exchange);
          exchange.close();
        });
    server.start();
    try {
      var url = WebUrl.parse("http://127.0.0.1:" + server.getAddress().getPort());
      return new ToolClient(new RelayEndpoint(url, "token"))
          .call("browser_click", JsonNodeFactory.instance.objectNode());
    } finally {
      server.stop(0);
    }
  }

  private static HttpHandler sending(int status, long length, String body) {
    return exchange -> {
      exchange.getResponseHeaders().add("Location", "/elsewhere");
      exchange.sendResponseHeaders(status, length);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    };
  }

  @Test
  void theResultIsFoundInAnEventStream() throws IOException {
    String progress = "data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\"}\n\n";

    JsonNode result = callAnsweredBy(sending(200, 0, progress + "data: " + RESULT + "\n\n"));

    assertThat(result.path("a").asText()).isEqualTo("世");
  }

  @Test
  void aCallWhoseConnectionEndsIsNotSentAgain() {
    assertThatThrownBy(() -> callAnsweredBy(exchange -> {}))
        .hasMessageContaining("outcome_unknown");
    assertThat(requests).hasValue(1);
  }

  @Test
  void aResponseThatIsCutShortLeavesTheOutcomeUnknown() {
    HttpHandler cutShort =
        exchange -> {
          sending(200, 1000, RESULT.substring(0, 20)).handle(exchange);
          throw new IOException("Closes the connection");
        };

    assertThatThrownBy(() -> callAnsweredBy(cutShort)).hasMessageContaining("outcome_unknown");
  }

  @Test
  void aRedirectIsNotFollowed() {
    assertThatThrownBy(() -> callAnsweredBy(sending(307, 0, "Moved")))
        .hasMessageContaining("HTTP 307");
    assertThat(requests).hasValue(1);
  }
}
