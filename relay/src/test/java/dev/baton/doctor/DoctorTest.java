package dev.baton.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.Operator;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.TestRelay;
import dev.baton.monitoring.Health;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest extends TestRelay {
  /** The checks that are not ok, each as its status, detail and fix. */
  private Map<String, String> problems(String... flags) {
    RunningRelay.Output output =
        relay.run(
            Stream.concat(Stream.of("doctor", "--json"), Stream.of(flags)).toArray(String[]::new));
    JsonNode report = Json.parse(output.out());
    boolean failed = report.findValuesAsText("status").contains("fail");
    assertThat(output.code()).isEqualTo(failed ? 1 : 0);
    assertThat(report.get("ok").asBoolean()).isEqualTo(!failed);
    return report
        .get("checks")
        .valueStream()
        .filter(check -> !check.get("status").asText().equals("ok"))
        .collect(
            Collectors.toMap(
                check -> check.get("check").asText(),
                check ->
                    Stream.of("status", "detail", "fix")
                        .map(field -> check.required(field).asText())
                        .collect(Collectors.joining(" "))));
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @SqliteOnly
  void aMissingDatabaseOrExtensionFolderIsReportedUntilItIsBack(@TempDir Path elsewhere)
      throws IOException {
    Path database = relay.data.resolve("baton.db");
    Path extension = relay.data.resolve("extension");
    String health = relay.url() + Health.PATH;
    Path backup = elsewhere.resolve("backup");
    relay.cli("backup", backup.toString());
    Operator operator = Operator.signIn(relay);

    Files.move(database, elsewhere.resolve("db"));
    assertThat(problems().get("database")).contains("fail", "is gone", "restore");
    assertThat(Client.get(health).statusCode()).isEqualTo(503);
    assertThat(Client.get(health).body()).contains("deleted, moved or replaced");
    for (String command : List.of("agent add late", "agent list", "restore " + backup)) {
      assertThat(relay.run(command.split(" ")).err()).contains("deleted, moved or replaced");
    }
    assertThat(operator.get("/audit").body()).contains("deleted, moved or replaced");
    assertThat(database).doesNotExist();
    Files.createFile(database);
    assertThat(Client.get(health).statusCode()).isEqualTo(503);
    Files.move(elsewhere.resolve("db"), database, StandardCopyOption.REPLACE_EXISTING);

    Files.move(extension, elsewhere.resolve("extension"));
    assertThat(problems().get("extension")).contains("fail", "is gone", "restart");
    assertThat(Client.get(health).body()).contains("degraded", "extension's folder");
    Files.move(elsewhere.resolve("extension"), extension);

    assertThat(problems()).doesNotContainKeys("database", "extension");
    assertThat(Client.get(health).body()).isEqualTo("{\"status\":\"ok\"}");
  }

  private void sayHello(int protocol, String version) {
    new RawSocket(relay)
        .sendAndReceive(
            new FromExtension.Hello(
                protocol,
                version,
                browser.pairing.browserId(),
                browser.pairing.secret(),
                "first run",
                List.of(),
                List.of(),
                null));
  }

  @Test
  void aWorkingRelayPassesEveryCheck() {
    assertThat(problems()).isEmpty();
    assertThat(relay.cli("doctor").findValuesAsText("check"))
        .containsExactly(
            (relay.database().isShared()
                    ? "data database relay public_url browser extension chromium agent"
                    : "data database relay port public_url browser extension chromium agent")
                .split(" "));
  }

  @Test
  void aMissingChromiumFailsOnlyOnceThereIsAManagedBrowser() {
    relay.restart("--chromium", "/nowhere/chromium");
    browser.connect();
    assertThat(problems()).isEmpty();

    relay.cli("browser", "add", "desk");

    assertThat(problems()).containsOnlyKeys("chromium");
    assertThat(problems().get("chromium")).contains("fail", "/nowhere/chromium", "apt install");
  }

  @Test
  void anOfflineBrowserAndAnExtensionOfAnotherVersionAreNamed() {
    browser.disconnect();
    assertThat(problems().get("browser")).contains("warn Offline: laptop");

    sayHello(Protocol.OLDEST_VERSION - 1, "0.0.1");
    relay.audit();
    assertThat(problems().get("extension")).contains("fail", "too old", "Reload");

    sayHello(Protocol.VERSION, "0.0.9");
    assertThat(problems().get("extension")).contains("warn", "laptop has 0.0.9", "Reload");

    sayHello(Protocol.VERSION, "10.0");
    assertThat(problems().get("extension")).contains("warn", "Update Baton");
  }

  @Test
  void aPublicUrlMustLeadToThisRelayAndPassWebSockets(@TempDir Path otherData) throws IOException {
    try (var other = new RunningRelay(otherData)) {
      relay.restart("--public-url", other.url());
      assertThat(problems().get("public_url"))
          .contains(
              "fail", "another relay", relay.database().isShared() ? "the relays" : relay.url());
    }

    var proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.start();
    try {
      relay.restart("--public-url", "http://127.0.0.1:" + proxy.getAddress().getPort());
      assertThat(problems().get("public_url")).contains("fail", "HTTP 404");

      proxy.createContext(
          Health.PATH,
          exchange -> {
            exchange
                .getResponseHeaders()
                .set(
                    Health.RUN_HEADER,
                    Client.get(relay.url() + Health.PATH)
                        .headers()
                        .firstValue(Health.RUN_HEADER)
                        .orElseThrow());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
          });
      assertThat(problems().get("public_url")).contains("fail", "no WebSocket", "Upgrade");
    } finally {
      proxy.stop(0);
    }
  }

  @Test
  void withoutARunningRelayThePortAndThePublicUrlsSchemeAreChecked() throws IOException {
    relay.restart("--public-url", "http://baton.example.com");
    relay.close();

    try (var otherServer = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Map<String, String> problems = problems("--port", "" + otherServer.getLocalPort());

      assertThat(problems.get("relay")).contains("fail", "not running", "baton serve");
      assertThat(problems.get("port")).contains("fail", "" + otherServer.getLocalPort(), "--port");
      assertThat(problems.get("public_url")).contains("warn", "plain http", "TLS");
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @SqliteOnly
  void dataProblemsAreReportedAndNothingIsChanged(@TempDir Path elsewhere) throws IOException {
    relay.close();
    Files.setPosixFilePermissions(relay.data, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.writeString(relay.data.resolve("baton.db"), "not a database ".repeat(100));

    Map<String, String> problems = problems("--port", "0");

    assertThat(problems.get("data")).contains("warn", "open to other users", "chmod");
    assertThat(problems.get("database")).contains("fail", "damaged", "restore");
    assertThat(problems("--port", "0", "--data", elsewhere + "/typo"))
        .containsOnlyKeys("data", "relay", "browser", "agent");
    assertThat(elsewhere).isEmptyDirectory();

    Path database = Files.write(relay.data.resolve("baton.db"), new byte[0]);
    Files.createFile(relay.data.resolve("someone else's"));
    assertThat(problems("--port", "0"))
        .doesNotContainKey("data")
        .extractingByKey("database")
        .asString()
        .contains("fail", "is empty", "restore");
    assertThatThrownBy(relay::start).hasMessageContainingAll("is empty", "baton restore");
    assertThat(database).isEmptyFile();

    Files.setPosixFilePermissions(database, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(problems("--port", "0").get("data")).endsWith("chmod go-rwx " + database);
  }

  @Test
  void aPublicUrlThatJavaCannotRequestIsNoFailure() {
    relay.restart("--public-url", "http://a_b.localhost");

    assertThat(problems().get("public_url")).startsWith("warn").contains("underscore");
  }
}
