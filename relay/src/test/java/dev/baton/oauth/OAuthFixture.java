package dev.baton.oauth;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Operator;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a relay of its own, a signed-in operator and a registered client. */
abstract class OAuthFixture {
  RunningRelay relay;
  Operator operator;
  HostedClient client;

  @BeforeEach
  final void startRelay(@TempDir Path data) {
    relay = new RunningRelay(data);
    operator = Operator.signIn(relay);
    client = HostedClient.register(relay);
  }

  /** On the same port, so that the issuer stays the same. */
  final void restart(String... flags) {
    String port = "--port=" + relay.port();
    relay.restart(ObjectArrays.concat(port, flags));
  }

  static String errorOf(JsonNode answer) {
    return answer.path("error").asText();
  }

  @AfterEach
  final void stopRelay() {
    relay.close();
  }
}
