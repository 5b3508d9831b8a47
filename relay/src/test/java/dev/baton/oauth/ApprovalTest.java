package dev.baton.oauth;

import static dev.baton.oauth.HostedClient.CALLBACK;
import static dev.baton.oauth.HostedClient.callbackOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class ApprovalTest extends OAuthFixture {
  private static JsonNode fetchMetadataNamedBy401(String origin) {
    HttpResponse<String> refusal = Client.get(origin + "/mcp");
    assertThat(refusal.statusCode()).isEqualTo(401);
    String challenge = refusal.headers().firstValue("WWW-Authenticate").orElseThrow();
    return Json.parse(
        Client.get(challenge.replaceAll("Bearer resource_metadata=\"(.*)\"", "$1")).body());
  }

  @Test
  void a401LinksToMetadataForTheHostThatTheClientUsed() {
    String alias = "http://localhost:" + relay.port();

    for (String origin : List.of(relay.url(), alias)) {
      JsonNode resource = fetchMetadataNamedBy401(origin);
      assertThat(resource.get("resource").asText()).isEqualTo(origin + "/mcp");
      assertThat(resource.at("/authorization_servers/0").asText()).isEqualTo(relay.url());
      assertThat(operator.get(client.authorizePath("resource", origin + "/mcp")).statusCode())
          .isEqualTo(200);
    }
    JsonNode server =
        Json.parse(Client.get(relay.url() + "/.well-known/oauth-authorization-server").body());
    assertThat(server.get("issuer").asText()).isEqualTo(relay.url());
    assertThat(server.get("code_challenge_methods_supported")).hasToString("[\"S256\"]");
  }

  @Test
  void behindAProxyOnlyThePublicUrlIsNamed() {
    restart("--public-url", "https://baton.example.com");

    assertThat(Client.get(relay.url() + "/mcp").headers().firstValue("WWW-Authenticate"))
        .contains(
            "Bearer resource_metadata=\"https://baton.example.com/.well-known/oauth-protected-resource/mcp\"");
    for (String path : List.of("oauth-protected-resource", "oauth-authorization-server")) {
      assertThat(Client.get(relay.url() + "/.well-known/" + path).body())
          .contains("https://baton.example.com")
          .doesNotContain("127.0.0.1");
    }
  }

  @Test
  void anApprovedClientIsAnAgentWithTheChosenRoleAndWorkspace() {
    relay.cli("workspace", "add", "team");

    Map<String, String> callback = callbackOf(client.approve(operator, "hosted", "view", "team"));
    Client agent = client.mcpClient(client.redeem(callback.get("code")));

    assertThat(callback)
        .containsEntry("state", "mine")
        .containsEntry("iss", URLEncoder.encode(relay.url(), UTF_8));
    assertThat(agent.call("browser_identities").toString())
        .contains("team")
        .doesNotContain("default");
    assertThat(agent.tryCall("browser_open", "url", "https://example.com").error())
        .isEqualTo("forbidden");
    assertThat(relay.audit("--action", "oauth.approve").toString())
        .contains("hosted", "https://client.example.com");
  }

  @Test
  void thePageShowsWhereAccessGoesAndTheClientsNameOnlyAsText() {
    String name = "<b>Bank</b>" + Character.toString(0x202e) + "x".repeat(200);
    Document page =
        operator.page(HostedClient.register(relay, "client_name", name).authorizePath());

    assertThat(page.select("dd strong").text()).isEqualTo("https://client.example.com");
    assertThat(page.select("dd bdi").text()).isEqualTo("<b>Bank</b> " + "x".repeat(38));
  }

  @Test
  void onlyTheOperatorsOwnFormApproves() {
    String request = client.authorizePath().replaceFirst(".*\\?", "");
    String[] fields = {
      "request", request, "decision", "approve", "name", "x", "role", "edit", "workspace", "default"
    };

    assertThat(Client.get(relay.url() + client.authorizePath()).statusCode()).isEqualTo(401);
    assertThat(Client.send(operator.form("/oauth/authorize", fields)).statusCode()).isEqualTo(403);
    assertThat(relay.access().agents().list()).isEmpty();
  }

  @Test
  void aDenialReachesTheClientAndMakesNoAgent() {
    Element form = operator.page(client.authorizePath()).selectFirst("form");

    assertThat(callbackOf(operator.submit(form, "decision", "deny")))
        .containsEntry("error", "access_denied")
        .containsKeys("state", "iss")
        .doesNotContainKey("code");
    assertThat(relay.access().agents().list()).isEmpty();
  }

  @Test
  void anInvalidRequestOfAnUnapprovedClientIsNotRedirected() {
    var answer = operator.get(client.authorizePath("code_challenge", ""));

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.headers().firstValue("Location")).isEmpty();
    assertThat(answer.body()).contains("code_challenge");
  }

  @Test
  void anInvalidRequestOfAnApprovedClientIsRedirectedWithItsError() {
    client.connect(operator, "hosted");
    Map.of(
            client.authorizePath("code_challenge_method", "plain"), "invalid_request",
            client.authorizePath("code_challenge_method", ""), "invalid_request",
            client.authorizePath("code_challenge", ""), "invalid_request",
            client.authorizePath("response_mode", "fragment"), "invalid_request",
            client.authorizePath("response_type", "token"), "unsupported_response_type",
            client.authorizePath("resource", "https://other.example.com/mcp"), "invalid_target",
            client.authorizePath("resource", relay.url() + "/metrics"), "invalid_target")
        .forEach(
            (path, error) ->
                assertThat(callbackOf(operator.get(path))).as(path).containsEntry("error", error));
  }

  @Test
  void anUnregisteredRedirectUriOrClientIsRefused() {
    for (String path :
        List.of(
            client.authorizePath("redirect_uri", CALLBACK + "/more"),
            client.authorizePath("redirect_uri", "https://client.example.com:8443/callback"),
            client.authorizePath() + "&redirect_uri=https://other.example.com/",
            client.authorizePath("client_id", "client_unknown"),
            "/oauth/authorize")) {
      assertThat(operator.get(path).statusCode()).as(path).isEqualTo(400);
    }
  }

  @Test
  void aClientCanContinueAsItsOwnAgentAndNoOther() {
    relay.agent("ada");
    client.connect(operator, "Hosted");
    Document page = operator.page(client.authorizePath());
    Element again = page.selectFirst("form");
    String ada = relay.access().agents().getNamed("ada").id().value();

    assertThat(page.select("input[name=name]").val()).isEqualTo("Hosted-2");
    assertThat(client.approve(operator, "ada", "edit", "default").body())
        .contains("already an agent named ada");
    assertThat(operator.submit(again, "decision", "approve", "agent", ada).statusCode())
        .isEqualTo(400);
    String code = callbackOf(operator.submit(again, "decision", "approve")).get("code");
    assertThat(client.isAuthenticated(client.redeem(code))).isTrue();
    assertThat(relay.access().agents().list()).hasSize(2);
  }
}
