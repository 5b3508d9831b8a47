package dev.baton.recipe.asking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.recipe.matching.SlowModel;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingModelTest {
  private static final String SEARCH =
      """
      {"site": "example.com", "title": "search for {q}", "parameters": [{"name": "q"}],
       "fastest_path": "https://example.com/?q={q}"}""";
  private static final Object[] QUESTION = {"site", "example.com", "task", "search for pie"};

  @Test
  void aLoadingModelIsAnOutageOverHttpAndMcpAndOneRetrySucceeds(
      @TempDir Path data, @TempDir Path files) throws IOException {
    var model = new SlowModel();
    try (var relay = new RunningRelay(data, model::matcher, "--no-crawl")) {
      relay.cli("recipes", "import", Files.writeString(files.resolve("a.json"), SEARCH).toString());
      Client agent = relay.agent("ada");
      HttpRequest.Builder post =
          relay
              .agent("bob")
              .request("/v1/ask")
              .POST(HttpRequest.BodyPublishers.ofString(Json.object(QUESTION).toString()));

      var posted = Client.sendAsync(post);
      var called = agent.callAsync("ask", QUESTION);
      Wait.until(
          () -> {
            relay.advanceTime(Duration.ofMillis(25));
            return posted.isDone() && called.isDone();
          });
      ToolResult overMcp = called.join();
      HttpResponse<String> overHttp = posted.join();
      relay.advanceTime(Duration.ofSeconds(3));
      var postedAgain = Client.sendAsync(post);
      var calledAgain = agent.callAsync("ask", QUESTION);
      model.letLoad();

      assertThat(overMcp.error()).isEqualTo("embedder_unavailable");
      assertThat(overMcp.fields().at("/error/retry_after").intValue()).isEqualTo(3);
      assertThat(overHttp.statusCode()).isEqualTo(503);
      assertThat(overHttp.headers().firstValue("Retry-After")).contains("3");
      assertThat(Json.parse(overHttp.body()).at("/error/code").asText())
          .isEqualTo("embedder_unavailable");
      assertThat(Wait.of(calledAgain).succeeded().get("status")).isEqualTo("ok");
      assertThat(Json.parse(Wait.of(postedAgain).body()).path("status").asText()).isEqualTo("ok");
    }
  }
}
