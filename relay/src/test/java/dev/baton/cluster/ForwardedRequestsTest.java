package dev.baton.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.Operator;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Result;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class ForwardedRequestsTest extends ThreeRelays {
  private String postFile(RunningRelay relay, String content) {
    var post =
        agentOn(relay)
            .request("/v1/files?name=a.txt")
            .POST(HttpRequest.BodyPublishers.ofString(content));
    return Json.parse(Client.send(post).body()).required("file_id").asText();
  }

  /** What the extension gets when it fetches the file from {@code relay}. */
  private String upload(String fileId, RunningRelay relay) {
    browser.hold(PageCommand.Upload.class);
    var answer =
        agent.callAsync(
            "browser_upload", "page_id", agent.open(SITE), "ref", "e1", "file_id", fileId);
    FromRelay.Call call = browser.nextHeld();
    String source = relay.url() + ((PageCommand.Upload) call.command()).source();
    String content = Client.get(source).body();
    assertThat(Client.get(source).statusCode()).isEqualTo(404);
    browser.answer(call);
    Wait.of(answer).succeeded();
    return content;
  }

  @Test
  void aFileOnAnyRelayReachesThePageThroughAnyRelay() {
    String large = "0123456789".repeat(300_000);
    for (RunningRelay holder : all()) {
      String file = postFile(holder, large);
      for (RunningRelay asked : all()) {
        assertThat(upload(file, asked)).hasSameSizeAs(large).isEqualTo(large);
      }
    }
  }

  @Test
  void aDownloadIsDeliveredToAndFetchedFromAnyRelay() {
    browser.hold(PageCommand.Download.class);
    var answer =
        agent.callAsync("browser_download", "page_id", agent.open(SITE), "url", SITE + "/a.csv");
    FromRelay.Call call = browser.nextHeld();
    var put =
        HttpRequest.newBuilder(
                URI.create(third.url() + ((PageCommand.Download) call.command()).sink()))
            .header("Origin", RawSocket.ORIGIN)
            .PUT(HttpRequest.BodyPublishers.ofString("1,2"));
    assertThat(Client.send(put).statusCode()).isEqualTo(204);
    browser.succeed(call, new Result.File("a.csv", "text/csv", null, null, null));
    String path = URI.create(Wait.of(answer).succeeded().get("link")).getPath();

    for (RunningRelay relay : all()) {
      var response = Client.get(relay.url() + path);
      assertThat(response.body()).isEqualTo("1,2");
      assertThat(response.headers().allValues("Content-Type")).containsExactly("text/csv");
      assertThat(response.headers().allValues("Cache-Control")).containsExactly("no-store");
      assertThat(response.headers().allValues("Date")).hasSize(1);
    }
  }

  @Test
  void aRelayRestartsOnItsOwnPortAndNotOnAnothers() {
    String url = third.url();
    third.restart("--port", Integer.toString(third.port()));
    assertThat(Client.get(url + "/healthz").statusCode()).isEqualTo(200);

    assertThatThrownBy(() -> third.restart("--port", Integer.toString(first.port())))
        .hasMessageContaining("If the port is in use");
    third.start(flags());
  }

  @Test
  void aRelayThatStopsLeavesItsFilesWithTheOthers() throws IOException {
    String file = postFile(third, "kept");

    third.close();

    assertThat(upload(file, first)).isEqualTo("kept");
    third.start(flags());
    assertThat(third.data.resolve("files")).isEmptyDirectory();
  }

  @Test
  void aFormThatIsSentToTwoRelaysRunsOnceAndItsNoticeShowsOnAThird() {
    // Without a public URL each relay has its own cookie name.
    String[] flags = {"--public-url", "http://localhost:1"};
    all().forEach(relay -> relay.restart(flags));
    awaitAllServing();
    Operator operator = Operator.signIn(second);
    Element form = operator.page("/agents").expectFirst("form[action=/agents]");
    String[] fields = {"name", "bob", "role", "edit", "workspace", "1"};

    operator.submit(form, fields);
    var repeated = new Operator(third, operator.cookie()).submit(form, fields);

    assertThat(operator.page(repeated.headers().firstValue("Location").orElseThrow()).text())
        .contains("bt_");
    assertThat(first.cli("agent", "list").findValuesAsText("name")).containsOnlyOnce("bob");
  }
}
