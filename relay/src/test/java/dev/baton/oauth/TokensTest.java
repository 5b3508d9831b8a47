package dev.baton.oauth;

import static dev.baton.oauth.HostedClient.CALLBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokensTest extends OAuthFixture {
  @Test
  void onlyTheRequesterCanRedeemACode() {
    String code = client.code(operator, "hosted");

    assertThat(
            List.of(
                client.redeem(code, "code_verifier", "x".repeat(43)),
                client.redeem(code, "redirect_uri", CALLBACK + "2"),
                HostedClient.register(relay).redeem(code),
                client.redeem(code, "code_verifier", ""),
                client.redeem(code, "resource", "https://other.example.com/mcp"),
                client.redeem(code, "client_id", "")))
        .extracting(OAuthFixture::errorOf)
        .containsExactly(
            "invalid_grant",
            "invalid_grant",
            "invalid_grant",
            "invalid_request",
            "invalid_target",
            "invalid_client");
    assertThat(client.isAuthenticated(client.redeem(code))).isTrue();
  }

  @Test
  void aCodeExpiresAndReusingItRevokesItsTokens() {
    String late = client.code(operator, "late");
    relay.advanceTime(Tokens.CODE_TTL);
    String code = client.code(operator, "hosted");
    JsonNode tokens = client.redeem(code);

    assertThat(errorOf(client.redeem(late))).isEqualTo("invalid_grant");
    assertThat(errorOf(client.redeem(code))).isEqualTo("invalid_grant");
    assertThat(client.isAuthenticated(tokens)).isFalse();
  }

  @Test
  void accessAndRefreshTokensExpireAndAreNotInterchangeable() {
    JsonNode first = client.connect(operator, "hosted");
    JsonNode swapped =
        Json.object(
            "access_token", first.get("refresh_token"), "refresh_token", first.get("access_token"));
    assertThat(client.isAuthenticated(swapped)).isFalse();
    assertThat(errorOf(client.refresh(swapped))).isEqualTo("invalid_grant");

    relay.advanceTime(Duration.ofSeconds(first.get("expires_in").asLong()));
    JsonNode second = client.refresh(first);
    assertThat(client.isAuthenticated(first)).isFalse();
    assertThat(client.isAuthenticated(second)).isTrue();

    relay.advanceTime(Tokens.REFRESH_TTL);
    assertThat(errorOf(client.refresh(second))).isEqualTo("invalid_grant");
  }

  @Test
  void processesThatShareARefreshTokenAllStaySignedIn() {
    JsonNode shared = client.connect(operator, "hosted");

    JsonNode one = client.refresh(shared);
    relay.advanceTime(Tokens.REUSE_GRACE_PERIOD.minusSeconds(1));
    JsonNode other = client.refresh(shared);
    relay.advanceTime(Duration.ofDays(2));

    assertThat(one.get("refresh_token")).isNotEqualTo(shared.get("refresh_token"));
    assertThat(client.isAuthenticated(client.refresh(one))).isTrue();
    assertThat(client.isAuthenticated(client.refresh(other))).isTrue();
  }

  @Test
  void reusingARefreshTokenAfterTheGracePeriodRevokesAllTokens() {
    JsonNode stolen = client.connect(operator, "hosted");
    client.refresh(stolen);
    relay.advanceTime(Tokens.REUSE_GRACE_PERIOD.minusSeconds(1));
    JsonNode current = client.refresh(stolen);
    relay.advanceTime(Duration.ofSeconds(1));

    assertThat(errorOf(client.refresh(stolen))).isEqualTo("invalid_grant");

    assertThat(client.isAuthenticated(current)).isFalse();
    assertThat(errorOf(client.refresh(current))).isEqualTo("invalid_grant");
    assertThat(relay.audit("--action", "oauth.revoke").toString()).contains("token_reused");
  }

  @Test
  void aPublicClientMaySendAnEmptySecret() {
    String basic = Base64.getEncoder().encodeToString((client.id() + ":").getBytes(UTF_8));
    var request =
        client
            .redeemRequest(client.code(operator, "hosted"))
            .header("Authorization", "Basic " + basic);

    assertThat(client.isAuthenticated(Json.parse(Client.send(request).body()))).isTrue();
  }

  @Test
  void aClientRevokesItsOwnTokensAndNoOthers() {
    JsonNode first = client.connect(operator, "hosted");
    HostedClient other = HostedClient.register(relay);
    assertThat(other.revoke(first.get("refresh_token"))).isEqualTo(200);
    assertThat(errorOf(other.refresh(first))).isEqualTo("invalid_grant");
    assertThat(client.isAuthenticated(first)).isTrue();

    client.revoke(first.get("access_token"));
    assertThat(client.isAuthenticated(first)).isFalse();
    JsonNode second = client.refresh(first);
    client.revoke(second.get("refresh_token"));

    assertThat(client.isAuthenticated(second)).isFalse();
    assertThat(errorOf(client.refresh(first))).isEqualTo("invalid_grant");
    assertThat(relay.audit("--action", "oauth.revoke")).hasSize(2);
  }

  @Test
  void revokingTheAgentEndsItsTokensThoughAnotherTakesItsName() {
    JsonNode tokens = client.connect(operator, "hosted");

    relay.cli("agent", "revoke", "hosted");
    relay.agent("hosted");

    assertThat(client.isAuthenticated(tokens)).isFalse();
    assertThat(errorOf(client.refresh(tokens))).isEqualTo("invalid_grant");
  }

  @Test
  void tokensAreStoredAsHashesAndValidOnlyAtTheAddressThatIssuedThem() throws IOException {
    String code = client.code(operator, "hosted");
    JsonNode tokens = client.redeem(code);

    restart("--public-url", "https://copy.example.com");
    assertThat(client.isAuthenticated(tokens)).isFalse();
    restart();

    assertThat(client.isAuthenticated(tokens)).isTrue();
    assertThat(relay.dataFolderText())
        .doesNotContain(
            code, tokens.get("access_token").asText(), tokens.get("refresh_token").asText());
  }

  @Test
  void endlessRefreshingKeepsOnlyTheNewestTokens() {
    JsonNode first = client.connect(operator, "hosted");
    JsonNode last = first;
    for (int i = 0; i < ApprovalStore.MAX_TOKENS; i++) {
      last = client.refresh(last);
    }

    assertThat(client.isAuthenticated(first)).isFalse();
    assertThat(client.isAuthenticated(last)).isTrue();
  }

  @Test
  void aClientWithASecretMustGiveIt() {
    JsonNode registered =
        Json.parse(
            HostedClient.tryToRegister(relay, "token_endpoint_auth_method", "client_secret_basic")
                .body());
    var confidential = new HostedClient(relay, registered.get("client_id").asText());
    String secret = registered.get("client_secret").asText();
    String code = confidential.code(operator, "hosted");
    String basic =
        Base64.getEncoder().encodeToString((confidential.id() + ":" + secret).getBytes(UTF_8));

    assertThat(Client.send(confidential.redeemRequest(code)).statusCode()).isEqualTo(401);
    assertThat(errorOf(confidential.redeem(code, "client_secret", "guess")))
        .isEqualTo("invalid_client");
    JsonNode tokens =
        Json.parse(
            Client.send(confidential.redeemRequest(code).header("Authorization", "Basic " + basic))
                .body());
    assertThat(confidential.isAuthenticated(confidential.refresh(tokens, "client_secret", secret)))
        .isTrue();
  }

  @Test
  void malformedRequestsGetAShortRefusal() {
    String code = "grant_type=authorization_code&code=x&client_id=" + client.id();

    Map.of(
            "",
            "invalid_request",
            "%zz=%",
            "invalid_request",
            "x".repeat(20_000),
            "invalid_request",
            "grant_type=client_credentials",
            "unsupported_grant_type",
            code + "&code=y",
            "invalid_request",
            code + "&code_verifier=short",
            "invalid_request",
            code + "&code_verifier=" + HostedClient.VERIFIER + "&redirect_uri=%22+",
            "invalid_request")
        .forEach(
            (body, error) -> {
              HttpResponse<String> answer =
                  Client.send(HostedClient.post(relay, "/oauth/token", body));
              assertThat(answer.statusCode()).as(answer.body()).isEqualTo(400);
              assertThat(errorOf(Json.parse(answer.body()))).isEqualTo(error);
              assertThat(answer.body()).hasSizeLessThan(400).doesNotContain("Exception");
            });
  }

  @Test
  void anAccessTokenUploadsAFileAndItsAgentIsListedAsUsingOAuth() {
    Client hosted = client.mcpClient(client.connect(operator, "hosted"));

    var stored =
        Client.send(
            hosted.request("/v1/files?name=a.txt").POST(HttpRequest.BodyPublishers.ofString("a")));

    assertThat(stored.body()).contains("file_id");
    assertThat(relay.cli("agent", "list").findValuesAsText("auth")).containsExactly("oauth");
    assertThat(operator.page("/agents").select("tbody").text()).contains("OAuth", "Hosted");
  }
}
