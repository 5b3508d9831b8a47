package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Promise 8 of docs/security.md: no telemetry, and no downloads at run time. */
@OwnEnvironment
@RunsInParallel
class NoTelemetrySpec extends Spec {
  @Test
  void theExtensionTalksOnlyToItsRelayAndTheRelayOnlyToItsWebhook(@TempDir Path folder)
      throws Exception {
    var netLog = folder.resolve("net.json");
    chromium.quit();
    try (var proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      var fromRelay = requestLines(proxy);
      relay.restartWith(
          "--notify-url", "http://chat.example.org/hook",
          "-Dhttp.proxyHost=127.0.0.1", "-Dhttp.proxyPort=" + proxy.getLocalPort(),
          "-Dhttps.proxyHost=127.0.0.1", "-Dhttps.proxyPort=" + proxy.getLocalPort(),
          "-DsocksProxyHost=127.0.0.1", "-DsocksProxyPort=" + proxy.getLocalPort());
      chromium.start("--log-net-log=" + netLog);
      awaitOnline();

      var page = agent.open(site.page("/", "<input>"));
      page.fill("input", "text");
      var handoff = agent.handOff(site.host());
      person.complete(handoff);
      handoff.awaitState("done");
      person.popup().getByText("Connected").waitFor();
      person.disconnect();
      chromium.quit();

      eventually(
          () ->
              assertThat(fromRelay).containsExactly("POST http://chat.example.org/hook HTTP/1.1"));
    }
    assertThat(requestedByTheExtension(netLog))
        .as("the socket to the relay, and the page that the agent asked for")
        .containsOnly("ws://127.0.0.1:" + relay.port() + "/extension", site.url("/"));
  }

  /** The first line of each connection to the proxy, which forwards none of them. */
  private static List<String> requestLines(ServerSocket proxy) {
    var lines = new CopyOnWriteArrayList<String>();
    new Thread(
            () -> {
              while (!proxy.isClosed()) {
                try (var client = proxy.accept()) {
                  client.getOutputStream().write("HTTP/1.1 204 No Content\r\n\r\n".getBytes(UTF_8));
                  var sent =
                      new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                  lines.add(sent.readLine());
                } catch (IOException closed) {
                  return;
                }
              }
            })
        .start();
    return lines;
  }

  /** Chromium's net log has one event a line, and names the origin that started each request. */
  private static List<String> requestedByTheExtension(Path netLog) throws IOException {
    return Files.readAllLines(netLog).stream()
        .filter(line -> line.contains("\"initiator\":\"" + Chromium.EXTENSION))
        .map(line -> Json.parse(line).at("/params/url").asText())
        .toList();
  }
}
