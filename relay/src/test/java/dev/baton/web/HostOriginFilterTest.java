package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.TestRelay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostOriginFilterTest extends TestRelay {
  private static final List<String> PATHS =
      List.of("/", "/healthz", "/mcp", "/h/a", "/v1/files", "/extension");

  private String answerTo(String path, String headers) {
    try (Socket socket = relay.socket()) {
      socket
          .getOutputStream()
          .write(
              ("GET " + path + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void everyRouteRefusesAForeignHostOrOrigin() {
    for (String headers :
        List.of(
            "Host: rebound.test",
            "Host: localhost\r\nOrigin: https://example.com",
            "Host: localhost\r\nOrigin: http://localhost:3000",
            "Host: localhost\r\nOrigin: null")) {
      assertThat(PATHS)
          .allSatisfy(path -> assertThat(answerTo(path, headers)).startsWith("HTTP/1.1 403"));
    }
  }

  @Test
  void thePublicUrlIsAcceptedAsHostAndOrigin() {
    relay.restart("--public-url", "https://baton.example.org");

    assertThat(answerTo("/healthz", "Host: baton.example.org\r\nOrigin: https://baton.example.org"))
        .startsWith("HTTP/1.1 200");
    assertThat(agent.call("browser_handoff", "identity", "mail").get("link"))
        .startsWith("https://baton.example.org/h/");
  }

  @Test
  void aMalformedRequestGetsNoStackTrace() {
    assertThat(List.of("/h/%zz", "/h/a%2Fb", "/nowhere", "/v1/files/%00"))
        .allSatisfy(
            path ->
                assertThat(answerTo(path, "Host: localhost"))
                    .startsWith("HTTP/1.1 4")
                    .doesNotContain("Exception", "jetty"));
  }
}
