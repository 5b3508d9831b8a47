package dev.baton.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.Operator;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An OAuth client over real HTTP. Each {@code changes} alternates names and values. */
record HostedClient(RunningRelay relay, String id) {
  static final String CALLBACK = "https://client.example.com/callback";

  /** The example of RFC 7636, appendix B. */
  static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";

  static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

  static HostedClient register(RunningRelay relay, Object... changes) {
    HttpResponse<String> answer = tryToRegister(relay, changes);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
    return new HostedClient(relay, Json.parse(answer.body()).get("client_id").asText());
  }

  static HttpResponse<String> tryToRegister(RunningRelay relay, Object... changes) {
    JsonNode metadata =
        Json.object("client_name", "Hosted", "redirect_uris", List.of(CALLBACK))
            .setAll(Json.object(changes));
    return Client.send(post(relay, "/oauth/register", metadata.toString()));
  }

  static HttpRequest.Builder post(RunningRelay relay, String path, String body) {
    return HttpRequest.newBuilder(URI.create(relay.url() + path))
        .POST(HttpRequest.BodyPublishers.ofString(body));
  }

  /** The parameters that a redirect carries to the client, still encoded. */
  static Map<String, String> callbackOf(HttpResponse<String> redirect) {
    String location = redirect.headers().firstValue("Location").orElseThrow();
    return Splitter.on('&').withKeyValueSeparator('=').split(URI.create(location).getRawQuery());
  }

  String authorizePath(String... changes) {
    return "/oauth/authorize?"
        + encode(
            Map.of(
                "response_type",
                "code",
                "redirect_uri",
                CALLBACK,
                "state",
                "mine",
                "code_challenge",
                CHALLENGE,
                "code_challenge_method",
                "S256",
                "resource",
                relay.url() + "/mcp"),
            changes);
  }

  /** Presses Approve under the form for a new agent. */
  HttpResponse<String> approve(Operator operator, String name, String role, String workspace) {
    return operator.submit(
        operator.page(authorizePath()).select("form").last(),
        "decision",
        "approve",
        "name",
        name,
        "role",
        role,
        "workspace",
        workspace);
  }

  String code(Operator operator, String name) {
    return callbackOf(approve(operator, name, "edit", "default")).get("code");
  }

  JsonNode connect(Operator operator, String name) {
    return redeem(code(operator, name));
  }

  JsonNode redeem(String code, String... changes) {
    return Json.parse(Client.send(redeemRequest(code, changes)).body());
  }

  HttpRequest.Builder redeemRequest(String code, String... changes) {
    return form(
        "/oauth/token",
        Map.of(
            "grant_type", "authorization_code",
            "code", code,
            "code_verifier", VERIFIER,
            "redirect_uri", CALLBACK),
        changes);
  }

  JsonNode refresh(JsonNode tokens, String... changes) {
    Map<String, String> defaults =
        Map.of(
            "grant_type", "refresh_token", "refresh_token", tokens.get("refresh_token").asText());
    return Json.parse(Client.send(form("/oauth/token", defaults, changes)).body());
  }

  int revoke(JsonNode token) {
    return Client.send(form("/oauth/revoke", Map.of("token", token.asText()))).statusCode();
  }

  Client mcpClient(JsonNode tokens) {
    return new Client(relay, tokens.required("access_token").asText());
  }

  boolean isAuthenticated(JsonNode tokens) {
    return mcpClient(tokens).rpc("ping", Map.of()).has("result");
  }

  private HttpRequest.Builder form(String path, Map<String, String> defaults, String... changes) {
    return post(relay, path, encode(defaults, changes))
        .header("Content-Type", "application/x-www-form-urlencoded");
  }

  private String encode(Map<String, String> defaults, String... changes) {
    var all = new LinkedHashMap<>(defaults);
    all.put("client_id", id);
    Stream.iterate(0, i -> i < changes.length, i -> i + 2)
        .forEach(i -> all.put(changes[i], changes[i + 1]));
    return all.entrySet().stream()
        .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
        .collect(joining("&"));
  }
}
