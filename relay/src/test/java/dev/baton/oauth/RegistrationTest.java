package dev.baton.oauth;

import static dev.baton.oauth.HostedClient.CALLBACK;
import static dev.baton.oauth.HostedClient.tryToRegister;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestDatabase;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RegistrationTest extends OAuthFixture {
  @Test
  void unusableMetadataIsRefusedAndAnUnusableRedirectAmongOthersIsDropped() {
    assertThat(
            List.of(
                tryToRegister(relay, "redirect_uris", List.of("javascript:alert(1)")),
                tryToRegister(relay, "redirect_uris", CALLBACK),
                tryToRegister(relay, "token_endpoint_auth_method", "private_key_jwt"),
                Client.send(HostedClient.post(relay, "/oauth/register", "[".repeat(10_000))),
                tryToRegister(relay, "client_name", "x".repeat(20_000))))
        .extracting(answer -> answer.statusCode() + " " + errorOf(Json.parse(answer.body())))
        .containsExactly(
            "400 invalid_redirect_uri",
            "400 invalid_redirect_uri",
            "400 invalid_client_metadata",
            "400 invalid_client_metadata",
            "400 invalid_request");
    assertThat(tryToRegister(relay, "redirect_uris", List.of("editor://back", CALLBACK)).body())
        .contains(CALLBACK)
        .doesNotContain("editor:", "client_secret");
  }

  @Test
  void registrationIsRateLimitedAndEvictsOnlyUnapprovedClients() {
    client.connect(operator, "hosted");
    HostedClient idle = HostedClient.register(relay);
    try (var database = TestDatabase.open(relay.data)) {
      var registrations = new RegistrationStore(database, relay.clock);
      database.atomically(
          () -> {
            for (int i = 0; i < RegistrationStore.MAX_UNAPPROVED; i++) {
              // The last of them fill a whole minute's allowance.
              if ((RegistrationStore.MAX_UNAPPROVED - i) % RegistrationStore.MAX_PER_MINUTE == 0) {
                relay.clock.advance(Duration.ofMinutes(1));
              }
              registrations.add(new OAuthClient("client_" + i, "Flood", List.of(CALLBACK)), null);
            }
          });
    }

    HttpResponse<String> oneMore = tryToRegister(relay);
    assertThat(oneMore.statusCode()).isEqualTo(429);
    assertThat(oneMore.headers().firstValue("Retry-After")).contains("60");
    assertThat(operator.get(idle.authorizePath()).body()).contains("not registered here");
    assertThat(operator.get(client.authorizePath()).statusCode()).isEqualTo(200);
    relay.advanceTime(Duration.ofMinutes(1));
    assertThat(tryToRegister(relay).statusCode()).isEqualTo(201);
  }
}
