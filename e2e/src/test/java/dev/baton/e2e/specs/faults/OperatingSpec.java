package dev.baton.e2e.specs.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built jar with a heap of 256 MB: memory limits under load, graceful shutdown, and restoring a
 * backup.
 */
@OwnEnvironment(serve = {"--log-level", "debug", "--metrics-token", "sesame"})
class OperatingSpec extends Spec {
  private static final int MIB = 1024 * 1024;

  private final List<Socket> sockets = new ArrayList<>();
  private AgentPage page;

  @BeforeEach
  void openAPage() {
    var url = site.page("/", "<h1>Home</h1><input id=name><input id=file type=file>");
    addIdentity(site);
    awaitOnline();
    page = agent.open(url);
  }

  @AfterEach
  void closeSockets() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    assertThat(relay.filesContaining("OutOfMemoryError")).isEmpty();
  }

  private Socket send(String head) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), relay.port());
    sockets.add(socket);
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
    return socket;
  }

  private static String statusOf(Socket socket) throws IOException {
    var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    return answer.readLine().substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length());
  }

  /**
   * Posts {@code count} requests that are in flight together: it sends each body without its last
   * byte, and then the last bytes.
   */
  private List<String> postTogether(int count, String token, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    var senders = new ArrayList<Socket>();
    for (int i = 0; i < count; i++) {
      Socket socket =
          send(
              "POST /mcp HTTP/1.1\nHost: localhost\nAuthorization: Bearer %s\nContent-Length: %d\n\n"
                  .formatted(token, body.length));
      socket.getOutputStream().write(body, 0, body.length - 1);
      senders.add(socket);
    }
    assertThat(page.snapshot()).contains("Home");
    for (Socket socket : senders) {
      if (socket.getInputStream().available() == 0) {
        socket.getOutputStream().write(body[body.length - 1]);
      }
    }
    var statuses = new ArrayList<String>();
    for (Socket socket : senders) {
      statuses.add(statusOf(socket));
    }
    return statuses;
  }

  private static String upload(AgentPage to) {
    return """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "browser_upload",
         "arguments": {"page_id": "%s", "ref": "#file", "name": "large.bin", "content_base64": "%s"}}}"""
        .formatted(to.id(), "A".repeat(16 * MIB - 400));
  }

  @Test
  void moreBodiesThanTheHeapHoldsAreRefusedWhileAnotherAgentWorks() throws IOException {
    var heavyAgent = newAgent();
    String largest = upload(heavyAgent.open(site.url("/")));
    String smallValues =
        "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\", \"params\": {\"x\": [%s{}]}}"
            .formatted("{},".repeat(49_000));

    assertThat(postTogether(20, heavyAgent.token(), largest))
        .contains("429")
        .isSubsetOf("200", "429");
    assertThat(postTogether(200, heavyAgent.token(), smallValues)).containsOnly("200", "429");

    var request =
        Http.to(relay.url() + "/mcp")
            .header("Authorization", "Bearer " + heavyAgent.token())
            .POST(HttpRequest.BodyPublishers.ofString(largest));
    // The relay releases a request's memory just after it has sent the response.
    var alone =
        Wait.atMost(Wait.TIMEOUT)
            .until(() -> Http.send(request), answer -> answer.statusCode() != 429);
    assertThat(alone.body()).contains("\"isError\":false");
  }

  @Test
  void unfinishedFramesOnUnauthenticatedSocketsDoNotFillTheHeap() throws IOException {
    // A text frame of 1 MiB, under a mask of zeros, that lacks its last byte.
    ByteBuffer frame = ByteBuffer.allocate(13 + MIB);
    frame.put((byte) 0x81).put((byte) 0xff).putLong(MIB);

    for (int i = 0; i < 300; i++) {
      Socket socket =
          send(
              """
              GET /extension HTTP/1.1
              Host: localhost
              Origin: %s
              Upgrade: websocket
              Connection: Upgrade
              Sec-WebSocket-Version: 13
              Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==

              """
                  .formatted(Chromium.EXTENSION));
      assertThat(statusOf(socket)).isEqualTo("101");
      try {
        socket.getOutputStream().write(frame.array());
      } catch (IOException cutOff) {
        socket.close();
      }
    }

    assertThat(page.snapshot()).contains("Home");
  }

  @Test
  void sigtermAnswersAWaitingCallAndARestoreCancelsTheHandoffInTheBrowser(@TempDir Path folder) {
    String backup = folder.resolve("baton.backup").toString();
    page.call("browser_fill", "ref", "#name", "value", "zebra4711");
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    relay.cli("backup", backup);
    var banner = person.banner(person.follow(handoff));
    handoff.awaitState("opened");
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", handoff.id());
    Wait.until("the wait to begin", () -> metrics().contains("baton_calls_running 1.0"));

    relay.stop();

    assertThat(waiting.join().string("state")).isEqualTo("opened");
    assertThat(relay.cli("audit", "--agent", agent.name()).findValuesAsText("action"))
        .endsWith("browser_handoff_wait");
    assertThat(relay.filesContaining("browser_fill")).contains(relay.log());
    assertThat(relay.filesContaining("zebra4711")).isEmpty();
    assertThat(relay.filesContaining(handoff.link().replaceAll(".*/", "")))
        .doesNotContain(relay.log());

    relay.cli("restore", backup, "--force");
    relay.start();

    Wait.until("the banner to go", () -> !banner.offers("Done"));
    assertThat(handoff.poll().string("state")).isEqualTo("cancelled");
    var next = agent.handOff(site.host(), "url", site.page("/next", "<h1>Next</h1>"));
    person.complete(next);
    assertThat(next.outcome().string("state")).isEqualTo("done");
  }

  private String metrics() {
    return Http.send(Http.to(relay.url() + "/metrics").header("Authorization", "Bearer sesame"))
        .body();
  }
}
