package dev.baton.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoredClientsTest extends OAuthFixture {
  @Test
  void aRestoreListsClientsThatAreValidAgainAndInvalidatesEveryCode(@TempDir Path elsewhere) {
    String file = elsewhere.resolve("backup").toString();
    String port = "--port=" + relay.port();
    JsonNode tokens = client.connect(operator, "hosted");
    String code = client.code(operator, "other");
    relay.cli("backup", file);
    client.revoke(tokens.get("refresh_token"));
    relay.close();

    JsonNode restored = relay.cli("restore", file, "--force");
    relay.start(port);

    assertThat(restored.get("credentials"))
        .filteredOn(each -> each.get("valid_again").asBoolean())
        .extracting(each -> each.get("kind").asText() + " " + each.get("revoke").asText())
        .containsExactly("oauth_client baton agent revoke hosted");
    assertThat(client.isAuthenticated(tokens)).isTrue();
    assertThat(errorOf(client.redeem(code))).isEqualTo("invalid_grant");
    assertThat(relay.audit("--action", "restore")).hasSize(1);
  }
}
