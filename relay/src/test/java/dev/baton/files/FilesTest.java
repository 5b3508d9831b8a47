package dev.baton.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Result;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FilesTest extends TestRelay {
  private HttpResponse<String> post(Client client, String query, String type, String body) {
    return Client.send(
        client
            .request("/v1/files" + query)
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private String newFile() {
    return Json.parse(
            post(agent, "?name=../notes.txt", "application/x-www-form-urlencoded", "a=hello")
                .body())
        .required("file_id")
        .asText();
  }

  private static int put(String url, String origin, String body) {
    return Client.send(
            HttpRequest.newBuilder(URI.create(url))
                .header("Origin", origin)
                .PUT(HttpRequest.BodyPublishers.ofString(body)))
        .statusCode();
  }

  /**
   * Runs an upload as the extension would, and returns the name, type and content that the page
   * gets.
   */
  private List<String> upload(Object... arguments) {
    browser.hold(PageCommand.Upload.class);
    var answer =
        agent.callAsync(
            "browser_upload",
            Stream.concat(Stream.of("page_id", agent.open(SITE), "ref", "e1"), Stream.of(arguments))
                .toArray());
    FromRelay.Call call = browser.nextHeld();
    var command = (PageCommand.Upload) call.command();
    String content = Client.get(relay.url() + command.source()).body();
    assertThat(Client.get(relay.url() + command.source()).statusCode()).isEqualTo(404);
    browser.answer(call);
    Wait.of(answer).succeeded();
    return List.of(command.name(), command.mediaType(), content);
  }

  @Test
  void aRawOrMultipartBodyReachesThePageOnce() {
    String part =
        "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\n1,2\r\n--b--\r\n";
    String multipart =
        Json.parse(post(agent, "", "multipart/form-data; boundary=b", part).body())
            .required("file_id")
            .asText();

    assertThat(upload("file_id", newFile())).containsExactly("notes.txt", "text/plain", "a=hello");
    assertThat(upload("file_id", multipart, "name", "b.csv"))
        .containsExactly("b.csv", "text/csv", "1,2");
  }

  @Test
  void theFilesFolderIsMadeAgainIfItWasDeleted() throws IOException {
    MoreFiles.deleteRecursively(relay.data.resolve("files"));

    var stored =
        Client.send(
            agent.request("/v1/files?name=a.txt").POST(HttpRequest.BodyPublishers.ofString("a")));

    assertThat(stored.body()).contains("file_id");
  }

  @Test
  void inlineContentIsNotKept() {
    assertThat(upload("name", "a.txt", "content_base64", "aGVs\nbG8"))
        .containsExactly("a.txt", "text/plain", "hello");
    assertThat(relay.data.resolve("files")).isEmptyDirectory();
  }

  @Test
  void severalFilesGoInOneCommand() {
    browser.hold(PageCommand.UploadFiles.class);
    var files =
        List.of(Map.of("name", "a.txt", "content_base64", "YQ=="), Map.of("file_id", newFile()));
    var answer =
        agent.callAsync("browser_upload", "page_id", agent.open(SITE), "ref", "e1", "files", files);
    FromRelay.Call call = browser.nextHeld();

    assertThat(((PageCommand.UploadFiles) call.command()).files())
        .map(file -> file.name() + " " + Client.get(relay.url() + file.source()).body())
        .containsExactly("a.txt a", "notes.txt a=hello");
    browser.answer(call);
    Wait.of(answer).succeeded();
  }

  @Test
  void aListWithOneBadFileIsRefusedAndNoneIsKept() {
    var files =
        List.of(
            Map.of("name", "a.txt", "content_base64", "YQ=="),
            Map.of("name", "b.txt", "content_base64", "!"));

    var answer =
        agent.callAsync("browser_upload", "page_id", agent.open(SITE), "ref", "e1", "files", files);

    assertThat(Wait.of(answer).text()).contains("not base64");
    assertThat(relay.data.resolve("files")).isEmptyDirectory();
  }

  @Test
  void aDownloadGivesItsTextAndAShortLivedLink() {
    browser.hold(PageCommand.Download.class);
    var pending =
        agent.callAsync("browser_download", "page_id", agent.open(SITE), "download_id", "d1");
    FromRelay.Call call = browser.nextHeld();
    String sink = relay.url() + ((PageCommand.Download) call.command()).sink();

    assertThat(put(sink, relay.url(), "other")).isEqualTo(403);
    assertThat(put(sink, RawSocket.ORIGIN, "<b>é</b>")).isEqualTo(204);
    assertThat(put(sink, RawSocket.ORIGIN, "again")).isEqualTo(404);
    browser.succeed(
        call, new Result.File("ré port\r\n.html", "text/html; charset=utf-8", null, null, null));

    ToolResult answer = Wait.of(pending).succeeded();
    assertThat(answer.text()).contains("name: ré port.html", "size: 9", "text:\n<b>é</b>");
    assertThat(Client.get(answer.get("link")).headers().map().toString())
        .contains("attachment; filename*=UTF-8''r%C3%A9%20port.html", "nosniff", "sandbox");
    relay.advanceTime(Duration.ofMinutes(15));
    assertThat(Client.get(answer.get("link")).statusCode()).isEqualTo(404);
  }

  @Test
  void onlyItsAgentCanUseAFileAndItExpiresAfterAnHour() {
    String file = newFile();
    Client bob = relay.agent("bob");
    String page = agent.open(SITE);
    assertThat(
            bob.tryCall("browser_upload", "page_id", bob.open(SITE), "ref", "e1", "file_id", file)
                .error())
        .isEqualTo("invalid_argument");

    relay.advanceTime(Duration.ofHours(1));

    assertThat(
            agent.tryCall("browser_upload", "page_id", page, "ref", "e1", "file_id", file).text())
        .contains("expired");
    assertThat(relay.data.resolve("files")).isEmptyDirectory();
  }

  @Test
  void onlyAnEditorMayStoreAFile() {
    assertThat(post(new Client(relay, "bt_wrong"), "", "text/plain", "a").statusCode())
        .isEqualTo(401);
    assertThat(post(relay.agent("bob", "--role", "view"), "", "text/plain", "a").statusCode())
        .isEqualTo(403);
    assertThat(post(agent, "", "multipart/form-data; boundary=b", "nonsense").statusCode())
        .isEqualTo(400);
  }

  @Test
  void aStreamOverTheLimitIsRefusedAndLeavesNothing() throws IOException {
    List<ByteSource> megabytes = Collections.nCopies(100, ByteSource.wrap(new byte[1024 * 1024]));
    try (InputStream body =
            ByteSource.concat(ByteSource.concat(megabytes), ByteSource.wrap(new byte[1]))
                .openStream();
        Socket socket = relay.socket()) {
      socket
          .getOutputStream()
          .write(
              "POST /v1/files HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer %s\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n"
                  .formatted(agent.token(), Protocol.MAX_FILE_BYTES + 1)
                  .getBytes(UTF_8));
      body.transferTo(socket.getOutputStream());

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .contains(" 413 ", "too_large");
    }
    assertThat(relay.data.resolve("files")).isEmptyDirectory();
  }
}
