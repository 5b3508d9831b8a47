package dev.baton.e2e.apps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Unchecked;
import java.io.BufferedReader;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpRequest;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A real Gitea. The browser keeps its cookies between specs, so each starts by clearing them. */
public final class Gitea extends Application {
  private static Gitea shared;

  private int accounts;

  /** A user's name and password. */
  public record Account(String name, String password) {}

  private Gitea() {
    super("gitea", "gitea.example.com", "/api/healthz");
  }

  public static synchronized Gitea shared() {
    if (shared == null) {
      shared = new Gitea();
    }
    return shared;
  }

  /** Makes a user who has nothing yet. */
  public synchronized Account newAccount() {
    var account = new Account("user" + ++accounts, "pw-" + UUID.randomUUID());
    post(
        "/admin/users",
        Map.of(
            "username",
            account.name(),
            "password",
            account.password(),
            "email",
            account.name() + "@example.com",
            "must_change_password",
            false));
    return account;
  }

  /** Reads from the REST API, as the administrator. */
  public JsonNode get(String path) {
    return api(Http.to(direct("/api/v1" + path)));
  }

  /** Writes to the REST API, as the administrator. */
  public JsonNode post(String path, Map<String, ?> body) {
    var json = HttpRequest.BodyPublishers.ofString(Json.of(body).toString());
    return api(
        Http.to(direct("/api/v1" + path)).header("Content-Type", "application/json").POST(json));
  }

  private static JsonNode api(HttpRequest.Builder request) {
    var credentials =
        Base64.getEncoder().encodeToString("operator:operator-password".getBytes(UTF_8));
    var response = Http.send(request.header("Authorization", "Basic " + credentials));
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
    return Json.parse(response.body());
  }

  /** What a person would read in a captcha's picture. Gitea's cache has a byte for each digit. */
  public String captchaAnswer(String captchaId) {
    return Unchecked.get(
        () -> {
          try (var cache =
              SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("cache.sock")))) {
            cache.write(UTF_8.encode("GET captcha_" + captchaId + "\r\n"));
            var lines = new BufferedReader(Channels.newReader(cache, ISO_8859_1));
            assertThat(lines.readLine()).as("the length of the answer").matches("\\$\\d+");
            return lines
                .readLine()
                .chars()
                .mapToObj(Integer::toString)
                .collect(Collectors.joining());
          }
        });
  }
}
