package dev.baton.e2e.specs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PausedRelaySpec extends SimulatedClusterSpec {
  @Test
  void aCallThatItsClientGaveUpAndRepeatedElsewhereDoesNotRunWhenTheRelayWakes()
      throws IOException {
    cluster = new Cluster();
    var browser = connectBrowsers(1).get(0);
    var paused = cluster.relay(1);
    var agent = agentOf(browser.account, cluster.relay(2));
    var pageId = loop.await(agentOf(browser.account, paused).open()).succeeded().string("page_id");
    var clicked = new ArrayList<String>();
    browser.tabs.onClick =
        (agentId, ref, answer) -> {
          clicked.add(ref);
          answer.run();
        };
    var click = Map.of("page_id", pageId, "ref", "e1");
    var params = Map.of("name", "browser_click", "arguments", click);
    var body =
        Json.text(
            Map.of("jsonrpc", "2.0", "id", "first", "method", "tools/call", "params", params));

    paused.program().signal("STOP");
    try (var abandoned = new Socket(InetAddress.getLoopbackAddress(), paused.port())) {
      var head =
          "POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
      abandoned
          .getOutputStream()
          .write((head.formatted(browser.account.token(0), body.length()) + body).getBytes(UTF_8));
      // To the relay this is a closed socket, and the spec can still read its answer.
      abandoned.shutdownOutput();
      call(agent, "browser_click", click).succeeded();
      paused.program().signal("CONT");

      var answer = new StringBuilder();
      loop.runOffThread(
          () ->
              answer.append(
                  new String(
                      Unchecked.get(() -> abandoned.getInputStream().readAllBytes()), UTF_8)));
      assertThat(answer).contains("Not sent");
    }
    assertThat(clicked).containsExactly("e1");
  }
}
