package dev.baton.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Certificate;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.LoopbackSite;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every document is on the test's own site, over real TLS. */
class ClientDocumentsTest extends OAuthFixture {
  private static Certificate certificate;

  @AutoClose private LoopbackSite site;
  private AutoCloseable trust = () -> {};

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    certificate = new Certificate(folder);
  }

  @BeforeEach
  void startSite() throws Exception {
    site = new LoopbackSite(certificate.forServer());
  }

  @AfterEach
  void stopTrusting() throws Exception {
    trust.close();
  }

  private void trustAndAllowTheSite() {
    trust = certificate.trust();
    restart("--recipe-host", "localhost:" + site.port() + "," + site.host());
  }

  private String url(String path) {
    return "https://localhost:" + site.port() + path;
  }

  private String publish(String path, Object... changes) {
    JsonNode document =
        Json.object(
                "client_id", url(path),
                "client_name", "Published",
                "redirect_uris", List.of(HostedClient.CALLBACK))
            .setAll(Json.object(changes));
    site.file(path, "application/json", document.toString().getBytes(UTF_8));
    return url(path);
  }

  @Test
  void aDocumentThatCannotBeFetchedNamesTheFlagThatStopsOfferingThem() {
    String metadata = relay.url() + Issuer.SERVER_METADATA;
    String offer = "\"client_id_metadata_document_supported\":";
    trustAndAllowTheSite();

    assertThat(refusalOf(url("/missing.json"))).contains("status 404", "--no-client-documents");
    assertThat(Client.get(metadata).body()).contains(offer + true);
    restart("--no-client-documents");
    assertThat(Client.get(metadata).body()).contains(offer + false);
  }

  private String refusalOf(String clientId) {
    HttpResponse<String> answer = operator.get(new HostedClient(relay, clientId).authorizePath());
    assertThat(answer.statusCode()).as(clientId).isEqualTo(400);
    return Jsoup.parse(answer.body()).text();
  }

  @Test
  void aClientsDocumentIdentifiesItAndIsFetchedOnlyForTheOperator() {
    trustAndAllowTheSite();
    var published =
        new HostedClient(
            relay,
            publish(
                "/client.json",
                "token_endpoint_auth_method",
                "private_key_jwt",
                "token_endpoint_auth_methods_supported",
                List.of("none", "private_key_jwt")));
    Client.get(relay.url() + published.authorizePath());
    published.redeem("bc_guess");
    assertThat(site.requests).isEmpty();

    assertThat(operator.page(published.authorizePath()).select("dd").eachText())
        .contains("Published", "localhost:" + site.port());
    assertThat(published.isAuthenticated(published.refresh(published.connect(operator, "hosted"))))
        .isTrue();
  }

  @Test
  void anInvalidOrMismatchedDocumentIsRefused() {
    trustAndAllowTheSite();
    site.redirect("/moved", publish("/elsewhere", "client_id", url("/moved"))).page("/page", "<p>");

    Map.of(
            publish("/other", "client_id", url("/")), "another client_id",
            publish("/away", "redirect_uris", List.of("https://example.org/")), "redirect_uri",
            publish("/key", "token_endpoint_auth_method", "private_key_jwt"), "public client",
            publish("/large", "padding", "x".repeat(20_000)), "16 KiB",
            url("/moved"), "status 302",
            url("/page"), "not a JSON object",
            url("/"), "plain path",
            url("/a/../other"), "plain path",
            url("/other").replace("https", "http"), "needs https")
        .forEach((id, why) -> assertThat(refusalOf(id)).contains(why));
    assertThat(site.targets()).doesNotContain("/elsewhere");
  }

  @Test
  void nothingIsRequestedAgainstTheAddressRuleOrWithoutTrustedTls() {
    String id = publish("/client.json");
    assertThat(refusalOf(id)).contains("not public");

    restart("--recipe-host", "localhost:" + site.port());
    assertThat(refusalOf(id)).contains("no trusted TLS");

    trustAndAllowTheSite();
    assertThat(refusalOf("https://" + site.host() + "/client.json")).contains("no trusted TLS");
    assertThat(site.requests).isEmpty();
  }
}
