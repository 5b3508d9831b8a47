package dev.baton.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ListeningSocketTest {
  @Test
  void withoutAHostOnlyThisMachineCanConnect() throws IOException {
    var settings = new Settings();
    new CommandLine(settings)
        .registerConverter(Duration.class, Settings::parseDuration)
        .parseArgs("--port", "0");

    try (var socket = ListeningSocket.bind(settings, false).socket()) {
      assertThat(((InetSocketAddress) socket.getLocalAddress()).getAddress().isLoopbackAddress())
          .isTrue();
    }
  }
}
