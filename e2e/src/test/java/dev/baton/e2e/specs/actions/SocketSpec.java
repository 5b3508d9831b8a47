package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Unchecked;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Pages that talk to their server over a WebSocket. */
@Isolated("An answer is awaited for half a second only.")
class SocketSpec extends Spec {
  private static final String MAY_FOLLOW = "more may follow";
  private final Server server = new Server();
  private AgentPage page;

  @BeforeEach
  void openAConnectedPage() {
    server.start();
    site.page("/save", "");
    page =
        agent.open(
            site.page(
                "/",
                """
                <button onclick="socket.send('question')">Ask</button>
                <button onclick="socket.send('order')">Order</button>
                <button onclick="fetch('/save', {method: 'POST'})">Save</button>
                <button onclick="this.after('Unfolded')">Unfold</button>
                <input aria-label=Scan oninput="if (value.length == 4) { socket.send(value); value = '' }">
                <script>
                  const socket = new WebSocket('ws://127.0.0.1:%d');
                  socket.onopen = () => document.body.append('Connected');
                  socket.onmessage = ({data}) => document.body.prepend(data);
                </script>"""
                    .formatted(server.port.join())));
    page.call("browser_wait_for", "text", "Connected");
  }

  @AfterEach
  void stopTheServer() throws InterruptedException {
    server.stop();
  }

  @Test
  void theReplyHasTheAnswerToAMessage() {
    var reply = page.click("text=Ask");

    assertThat(reply.snapshot()).contains("The answer", MAY_FOLLOW);
    assertThat(reply.has("settled")).isFalse();
  }

  @Test
  void aMessageWithNoAnswerAndNoEffectIsNotSettled() {
    var reply = page.click("text=Order");

    assertThat(reply.string("settled")).isEqualTo("false");
    assertThat(reply.snapshot()).contains("no answer yet");
    assertThat(server.messages).containsExactly("order");
  }

  @Test
  void onlyAnActionThatWroteToTheServerReportsThatMoreMayFollow() {
    assertThat(page.click("text=Save").snapshot()).contains(MAY_FOLLOW);
    assertThat(page.click("text=Unfold").snapshot())
        .contains("Unfolded")
        .doesNotContain(MAY_FOLLOW);
  }

  @Test
  void aValueThatThePageHasSentIsNotTypedAgain() {
    var reply = page.attempt("browser_fill", "ref", "input", "value", "abcd");

    assertThat(reply.text()).contains("may have used the value already");
    assertThat(server.messages).containsExactly("abcd");
  }

  /** Answers only the message "question". */
  private static final class Server extends WebSocketServer {
    final CompletableFuture<Integer> port = new CompletableFuture<>();
    final List<String> messages = new CopyOnWriteArrayList<>();

    Server() {
      super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
    }

    @Override
    public void onStart() {
      port.complete(getPort());
    }

    @Override
    public void onMessage(WebSocket socket, String message) {
      messages.add(message);
      if (message.equals("question")) {
        // Simulates a slow server.
        Unchecked.run(() -> Thread.sleep(150));
        socket.send("The answer");
      }
    }

    @Override
    public void onError(WebSocket socket, Exception error) {
      port.completeExceptionally(error);
    }

    @Override
    public void onOpen(WebSocket socket, ClientHandshake handshake) {}

    @Override
    public void onClose(WebSocket socket, int code, String reason, boolean remote) {}
  }
}
