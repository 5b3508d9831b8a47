package dev.baton.web.pipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.cluster.ThreeRelays;
import dev.baton.fixture.RawSocket;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PipeBridgesTest extends ThreeRelays {
  private PipeClient extensionOn(RunningRelay relay, String ticket) {
    return new PipeClient(
        relay, SharedRules.EXTENSION_PIPE_PATH + ticket, Map.of("Origin", RawSocket.ORIGIN));
  }

  @Test
  void aPhoneAndTheExtensionsTwoSocketsMeetFromThreeRelays() {
    browser.connectWithDevices();
    var phone =
        new PipeClient(
            first,
            SharedRules.BROWSER_PIPE_PATH + browser.pairing.browserId(),
            Map.of("Origin", first.url()));
    String ticket = browser.socket.first(FromRelay.DeviceWaiting.class).ticket();
    PipeClient extension = extensionOn(third, ticket);
    var picture = new byte[700_000];
    new Random(1).nextBytes(picture);

    phone.send(new byte[] {1, 2, 3});
    extension.send(picture);

    assertThat(extension.next()).containsExactly(1, 2, 3);
    assertThat(phone.next()).isEqualTo(picture);
    assertThat(extensionOn(second, ticket).awaitClose()).isEqualTo("4000 unknown");

    first.cli("browser", "revoke", "laptop");
    assertThat(extension.awaitClose()).isEqualTo("4000 unknown");
    assertThat(phone.awaitClose()).isEqualTo("4000 unknown");
  }
}
