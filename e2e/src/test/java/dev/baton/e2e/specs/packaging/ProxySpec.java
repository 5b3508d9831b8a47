package dev.baton.e2e.specs.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Nginx;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A team's relay behind the shipped nginx configuration. Each step needs the one before it. */
@OwnEnvironment(pairing = Pairing.NOT_PAIRED, chromium = "--ignore-certificate-errors")
class ProxySpec extends Spec {
  private static final int MIB = 1 << 20;

  private final List<String> secrets = new ArrayList<>();
  @AutoClose private Nginx nginx;
  private HttpClient http;

  @Test
  void everythingWorksThroughTlsAndNoSecretIsLogged() throws Exception {
    nginx = new Nginx(relay.port());
    http = nginx.client().build();
    relay.restartWith("--public-url", nginx.publicUrl());

    pairByPastedLink();
    signInToTheConsole();
    var token = authorizeAHostedClient();
    try (var hosted = new Agent("hosted", token, nginx.byAddress(url("")), nginx.client())) {
      handOffAndWait(hosted);
      uploadLargeFiles(hosted);
    }
    assertThat(send(to(url("/metrics"))).statusCode()).isEqualTo(404);

    relay.kill();
    assertThat(send(to(url("/h/" + secret("while-the-relay-is-down")))).statusCode())
        .isEqualTo(502);
    Wait.eventually(
        () ->
            assertThat(nginx.log()).contains("GET /extension 101", "GET /h 502", "GET /pair 200"));
    assertThat(nginx.log()).doesNotContain(secrets).doesNotContain("/v1/transfers/");
  }

  private void pairByPastedLink() {
    var link = secret(relay.pairingLink());
    person.visit(link);
    var tab = person.pastePairingLink(link);
    tab.getByLabel("Allow all sites").check();
    assertThat(tab.getByLabel("Connect without encryption").count()).isZero();
    Person.button(tab, "Pair").click();
    awaitOnline();
  }

  private void signInToTheConsole() {
    person.openLink(secret(relay.cli("console").required("link").asText()));
    Wait.eventually(
        () ->
            assertThat(person.context().cookies(url("/")))
                .anyMatch(cookie -> cookie.secure && cookie.name.startsWith("__Host-")));
  }

  /** Follows the 401 as a client does, and returns the access token. */
  private String authorizeAHostedClient() throws Exception {
    var refusal = send(post(url("/mcp"), "application/json", "{}"));
    var challenge = refusal.headers().firstValue("WWW-Authenticate").orElseThrow();
    var resource = json(to(challenge.replaceFirst(".*resource_metadata=\"([^\"]*)\".*", "$1")));
    assertThat(resource.path("resource").asText()).isEqualTo(url("/mcp"));
    var issuer = resource.at("/authorization_servers/0").asText();
    var server = json(to(issuer + "/.well-known/oauth-authorization-server"));

    var callback = sites.at("localhost").page("/callback", "Connected");
    var registration =
        Json.of(Map.of("redirect_uris", List.of(callback), "token_endpoint_auth_method", "none"));
    var client =
        json(
            post(
                server.path("registration_endpoint").asText(),
                "application/json",
                "" + registration));
    var common =
        form(
            Map.of(
                "client_id",
                client.path("client_id").asText(),
                "redirect_uri",
                callback,
                "resource",
                url("/mcp")));
    var verifier = "v".repeat(43);
    var digest = MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8));
    var consent =
        person.visit(
            "%s?%s&response_type=code&state=%s&code_challenge_method=S256&code_challenge=%s"
                .formatted(
                    server.path("authorization_endpoint").asText(),
                    common,
                    secret("the-clients-state"),
                    Base64.getUrlEncoder().withoutPadding().encodeToString(digest)));
    consent.getByLabel("Name of the new agent").fill("hosted");
    Person.button(consent, "Approve").click();

    var code = person.tabAt(callback).url().replaceFirst(".*[?&]code=([^&]*).*", "$1");
    var grant =
        form(
            Map.of(
                "grant_type",
                "authorization_code",
                "code",
                URLDecoder.decode(code, UTF_8),
                "code_verifier",
                verifier));
    var tokens =
        json(
            post(
                server.path("token_endpoint").asText(),
                "application/x-www-form-urlencoded",
                common + "&" + grant));
    return secret(tokens.required("access_token").asText());
  }

  /** Done is pressed only once progress has arrived, which a proxy that buffers would hold back. */
  private void handOffAndWait(Agent hosted) throws Exception {
    site.page("/", "<h1>Home</h1>");
    var handoff = hosted.handOff(addIdentity(site));
    assertThat(secret(handoff.link())).startsWith(url("/h/"));
    var call =
        """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "browser_handoff_wait",
         "arguments": {"handoff_id": "%s"}, "_meta": {"progressToken": 1}}}"""
            .formatted(handoff.id());
    var waiting =
        http.sendAsync(
            post(url("/mcp"), "application/json", call)
                .header("Accept", "application/json, text/event-stream")
                .header("Authorization", "Bearer " + hosted.token())
                .build(),
            BodyHandlers.ofLines());
    var tab = person.follow(handoff);

    try (var lines = waiting.join().body()) {
      var events = lines.filter(line -> line.startsWith("data:")).iterator();
      assertThat(events.next()).contains("notifications/progress");
      person.banner(tab).press("Done");
      assertThat(events).toIterable().last().asString().contains("\"state\":\"done\"");
    }
  }

  private void uploadLargeFiles(Agent hosted) throws Exception {
    var content = BodyPublishers.ofByteArrays(Collections.nCopies(100, new byte[MIB]));
    var largest =
        to(url("/v1/files?name=largest.bin"))
            .header("Authorization", "Bearer " + agent.token())
            .POST(BodyPublishers.fromPublisher(content, 100 * MIB));
    assertThat(json(largest).path("size").asInt()).isEqualTo(100 * MIB);

    hosted
        .open(site.page("/upload", "<input type=file onchange=\"record('size', files[0].size)\">"))
        .call(
            "browser_upload",
            "ref",
            "input",
            "name",
            "large.bin",
            "content_base64",
            Base64.getEncoder().encodeToString(new byte[2 * MIB]));
    Wait.eventually(() -> assertThat(site.recorded("size")).containsExactly("" + 2 * MIB));
  }

  /** Notes a secret, or the one at the end of a link, as something that must not be logged. */
  private String secret(String text) {
    secrets.add(text.substring(text.lastIndexOf('/') + 1));
    return text;
  }

  private String url(String path) {
    return nginx.publicUrl() + path;
  }

  private HttpRequest.Builder to(String url) {
    return Http.to(nginx.byAddress(url)).timeout(Wait.TIMEOUT.multipliedBy(3));
  }

  private HttpRequest.Builder post(String url, String type, String body) {
    return to(url).header("Content-Type", type).POST(BodyPublishers.ofString(body));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), BodyHandlers.ofString());
  }

  private JsonNode json(HttpRequest.Builder request) throws Exception {
    var response = send(request);
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
    return Json.parse(response.body());
  }

  private static String form(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
        .collect(Collectors.joining("&"));
  }
}
