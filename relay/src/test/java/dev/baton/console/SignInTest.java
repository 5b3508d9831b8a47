package dev.baton.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Operator;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInTest extends ConsoleFixture {
  private static String newLink(RunningRelay relay) {
    return relay.cli("console").get("link").asText();
  }

  private static HttpResponse<String> post(RunningRelay relay, String link, String next) {
    return Client.send(new Operator(relay, "none=").form("/signin", "link", link, "next", next));
  }

  private static Optional<String> cookieOf(HttpResponse<String> answer) {
    return answer.headers().firstValue("Set-Cookie");
  }

  @Test
  void fetchingALinkNeitherConsumesItNorSignsIn() {
    String link = newLink(relay);

    HttpResponse<String> preview = Client.get(link);

    assertThat(preview.statusCode()).isEqualTo(200);
    assertThat(cookieOf(preview)).isEmpty();
    assertThat(cookieOf(post(relay, link, "/"))).isPresent();
  }

  @Test
  void usedExpiredAndPairingLinksAreRefused() {
    String used = newLink(relay);
    post(relay, used, "/");
    assertThat(cookieOf(post(relay, used, "/"))).isEmpty();
    assertThat(cookieOf(post(relay, relay.pairingCode(), "/"))).isEmpty();
    assertThat(cookieOf(post(relay, "", "/"))).isEmpty();

    String expired = newLink(relay);
    relay.advanceTime(SignInStore.LINK_TTL);

    assertThat(cookieOf(post(relay, expired, "/"))).isEmpty();
    assertThat(Client.get(expired).body()).contains("has expired", "baton console");
  }

  @Test
  void neitherLinkNorSessionReachesTheDisk() throws IOException {
    String link = newLink(relay);
    String code = link.replaceAll(".*/", "");
    Client.get(link);
    assertThat(cookieOf(post(relay, link, "/"))).isPresent();
    post(relay, link, "/");

    assertThat(relay.audit("--action", "console").findValuesAsText("action"))
        .contains("console.link", "console.sign_in");
    assertThat(relay.dataFolderText())
        .doesNotContain(code, operator.cookie().replaceAll(".*=", ""), Operator.KEY);
  }

  @Test
  void aFormInAnUnknownEncodingIsAClientError() {
    var form =
        new Operator(relay, "none=")
            .form("/signin", "link", "x")
            .setHeader("Content-Type", "application/x-www-form-urlencoded; charset=nope");

    assertThat(Client.send(form).statusCode()).isBetween(400, 415);
  }

  @Test
  void theCookieIsHiddenFromScriptsAndNamedAfterThePort() {
    assertThat(cookieOf(post(relay, newLink(relay), "/")).orElseThrow())
        .startsWith("baton_" + relay.port() + "=")
        .contains("; HttpOnly", "; SameSite=Lax")
        .doesNotContain("Secure", "Domain");
  }

  @Test
  void behindHttpsTheCookieIsSecureAndASessionOutlivesARestart(@TempDir Path data) {
    String[] flags = {"--public-url", "https://baton.example.org"};
    try (var proxied = new RunningRelay(data, flags)) {
      assertThat(cookieOf(post(proxied, newLink(proxied), "/")).orElseThrow())
          .startsWith("__Host-")
          .contains("; Secure");

      Operator signedIn = Operator.signIn(proxied);
      proxied.restart(flags);

      assertThat(signedIn.get("/").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void signingInLeadsBackToThePageThatAskedAndNeverOffTheRelay() {
    var signedOut = new Operator(relay, "none=");
    var form = Jsoup.parse(signedOut.get("/audit?agent=a%20b").body()).expectFirst("form");

    assertThat(signedOut.submit(form, "link", newLink(relay)).headers().firstValue("Location"))
        .contains("/audit?agent=a%20b");
    assertThat(List.of("//example.org", "/\\example.org", "https://example.org", "/\t/example.org"))
        .allSatisfy(
            next ->
                assertThat(post(relay, newLink(relay), next).headers().firstValue("Location"))
                    .contains("/"));
  }

  @Test
  void aSessionExpires() {
    relay.advanceTime(SignInStore.SESSION_TTL);

    assertThat(operator.get("/").statusCode()).isEqualTo(401);
  }

  @Test
  void signingOutEndsThatSessionAndTheCommandEndsAll() {
    Operator other = Operator.signIn(relay);
    String unused = newLink(relay);

    operator.submitAndFollow("/", "/signout");
    assertThat(operator.get("/").statusCode()).isEqualTo(401);
    assertThat(other.get("/").statusCode()).isEqualTo(200);

    relay.cli("console", "--sign-out");
    assertThat(other.get("/").statusCode()).isEqualTo(401);
    assertThat(cookieOf(post(relay, unused, "/"))).isEmpty();
  }
}
