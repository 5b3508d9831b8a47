package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The matcher's model, as the built jar loads it in a fresh process. No browser takes part. */
class ModelSpec {
  private static final String RECIPE =
      """
      {"site": "shop.test", "title": "Show the opening hours",
       "steps": [{"action": "navigate", "url": "https://shop.test/hours"}]}""";

  @TempDir Path folder;

  @Test
  void startingLoadingTheModelAndAskingOpenNoConnection() throws IOException {
    // Java sends every connection to this proxy, whose queue keeps them in order.
    try (var proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      var port = proxy.getLocalPort();
      var flags =
          Stream.of("http.proxy", "https.proxy", "socksProxy")
              .flatMap(
                  kind -> Stream.of("-D" + kind + "Host=127.0.0.1", "-D" + kind + "Port=" + port));
      try (var relay = new Relay(flags.toArray(String[]::new))) {
        assertThat(ask(relay).fields().has("matching")).as("went without the model").isFalse();
      }

      try (var last = new Socket(proxy.getInetAddress(), port);
          var first = proxy.accept()) {
        assertThat(first.getPort()).as("the only connection").isEqualTo(last.getLocalPort());
      }
    }
  }

  @Test
  void withoutItsNativeLibraryMatchingGoesByWordsAndSaysSo() throws IOException {
    try (var relay = new Relay("-Donnxruntime.native.path=" + folder)) {
      Reply answer = ask(relay);

      assertThat(answer.string("matching")).contains("by words alone");
      assertThat(answer.text()).contains("by words alone");
      assertThat(relay.log()).content().contains("The embedding model cannot load");
    }
  }

  private Reply ask(Relay relay) throws IOException {
    relay.cli("recipes", "import", Files.writeString(folder.resolve("hours.json"), RECIPE) + "");
    var token = relay.cli("agent", "add", "ada").required("token").asText();
    try (var agent = new Agent("ada", token, relay.url())) {
      Reply answer = new RecipeClient(agent, "shop.test").ask("what are the opening hours?");
      assertThat(answer.string("status")).as(answer.text()).isEqualTo("ok");
      return answer;
    }
  }
}
