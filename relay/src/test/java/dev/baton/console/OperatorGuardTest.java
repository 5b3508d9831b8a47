package dev.baton.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.Operator;
import dev.baton.fixture.RawSocket;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OperatorGuardTest extends ConsoleFixture {
  private static final List<String> PAGES =
      List.of(
          "/ /setup /workspaces /browsers /identities /agents /handoffs /recipes /notifications /audit"
              .split(" "));
  static final List<String> ACTIONS =
      List.of(
          """
          /signout /workspaces /browsers /browsers/this /browsers/managed /browsers/*/start /browsers/*/stop /browsers/*/remove
          /browsers/*/invite /browsers/*/revoke /browsers/*/practice
          /agents /agents/*/role /agents/*/revoke /devices/*/revoke /identities /identities/*/enable
          /identities/*/disable /identities/*/remove /handoffs/*/cancel /recipes/import
          /notifications /notifications/*/test /notifications/*/remove /oauth/authorize
          /recipes/export /recipes/crawl /recipes/*/*/remove /recipes/*/*/export
          /recipes/*/*/steps/*/mark-safe /recipes/*/*/steps/*/unmark-safe"""
              .split("\\s"));

  private static int statusOf(HttpRequest.Builder request) {
    return Client.send(request).statusCode();
  }

  private static String formTokenOf(Operator operator) {
    return operator.page("/").expectFirst("[name=csrf]").val();
  }

  private HttpRequest.Builder goodPost() {
    return operator.form("/workspaces", "csrf", formTokenOf(operator), "key", Operator.KEY);
  }

  @Test
  void withoutASessionNothingIsShownOrDone() {
    var signedOut = new Operator(relay, operator.cookie() + "a");

    assertThat(Stream.concat(PAGES.stream(), Stream.of("/recipes/1/r")))
        .allMatch(page -> signedOut.get(page).statusCode() == 401);
    assertThat(ACTIONS).allMatch(action -> statusOf(signedOut.form(action)) == 401);
  }

  @Test
  void anAgentsTokenIsNoSession() {
    Client agent = relay.agent("ada");
    var asCookie = new Operator(relay, operator.cookie().replaceAll("=.*", "=" + agent.token()));

    assertThat(statusOf(agent.request("/"))).isEqualTo(401);
    assertThat(asCookie.get("/").statusCode()).isEqualTo(401);
  }

  @Test
  void everyActionNeedsThisSessionsFormToken() {
    String others = formTokenOf(Operator.signIn(relay));

    assertThat(ACTIONS)
        .allMatch(action -> statusOf(operator.form(action, "key", Operator.KEY)) == 403)
        .allMatch(
            action -> statusOf(operator.form(action, "key", Operator.KEY, "csrf", others)) == 403);
  }

  @Test
  void theCookieWithoutTheBrowsersKeyCannotChangeAnything() {
    String token = formTokenOf(operator);

    assertThat(statusOf(operator.form("/workspaces", "csrf", token, "name", "mine")))
        .isEqualTo(403);
    assertThat(statusOf(operator.form("/workspaces", "csrf", token, "key", "a guess")))
        .isEqualTo(403);
    assertThat(operator.page("/workspaces").html()).doesNotContain("mine", Operator.KEY);
  }

  @Test
  void onlyTheConsolesOwnOriginMayPost() {
    assertThat(statusOf(goodPost().header("Origin", relay.url()))).isEqualTo(303);
    assertThat(List.of("https://example.org", "http://127.0.0.1:3000", "null", RawSocket.ORIGIN))
        .allMatch(origin -> statusOf(goodPost().header("Origin", origin)) == 403);
    assertThat(statusOf(goodPost().header("Sec-Fetch-Site", "same-site"))).isEqualTo(403);
  }

  @Test
  void anotherSiteMayLinkHereButNeitherItNorTheExtensionMayFetch() {
    assertThat(statusFor("cross-site", "document")).isEqualTo(200);
    assertThat(statusFor("same-site", "iframe")).isEqualTo(403);
    assertThat(statusFor("none", "empty")).isEqualTo(403);
  }

  private int statusFor(String site, String destination) {
    return statusOf(
        operator.request("/").headers("Sec-Fetch-Site", site, "Sec-Fetch-Dest", destination));
  }

  @Test
  void theConsoleIsServedOnlyOnHostsThatAgentsCannotOpen() throws IOException {
    assertThat(sendRaw("GET / HTTP/1.1", "localhost:" + relay.port())).startsWith("HTTP/1.1 200");
    assertThat(sendRaw("GET / HTTP/1.1", "localhost:1"))
        .startsWith("HTTP/1.1 403")
        .contains("--public-url");
  }

  @Test
  void anOversizedOrMalformedFormIsRefused() throws IOException {
    String upload =
        "POST /recipes/import HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=edge";
    String host = "localhost:" + relay.port();

    assertThat(sendRaw(upload + "\r\nContent-Length: 9000000", host))
        .startsWith("HTTP/1.1 413")
        .contains("8 MiB");
    assertThat(sendRaw(upload + "\r\nContent-Length: 0", host)).startsWith("HTTP/1.1 4");
  }

  private String sendRaw(String head, String host) throws IOException {
    try (Socket socket = relay.socket()) {
      socket
          .getOutputStream()
          .write(
              "%s\r\nHost: %s\r\nCookie: %s\r\nConnection: close\r\n\r\n"
                  .formatted(head, host, operator.cookie())
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void everyPageHasTheStrictPolicyAndNoInlineScriptOrStyle() {
    for (String path : PAGES) {
      assertThat(operator.get(path).headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "frame-ancestors 'none'", "form-action 'self'")
          .doesNotContain("unsafe");
      assertThat(operator.page(path).select("style, [style], script:not([src]), [^on]")).isEmpty();
    }
  }
}
