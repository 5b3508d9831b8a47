package dev.baton.managed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import dev.baton.protocol.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The relay's rules for starting and stopping. A script is the program, and the test its extension.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
class ManagedBrowsersTest {
  private static final String RUNS =
      "exec node -e \"process.on('SIGINT', () => process.exit()); setInterval(() => {}, 1000);"
          + " fs.writeFileSync('pid.new', '' + process.pid); fs.renameSync('pid.new', 'pid')\"";

  @TempDir Path folder;
  private Path program;
  @AutoClose private RunningRelay relay;
  private Client agent;
  private Path desk;

  /** A program that has started, and the socket that the test opened for it. */
  private record Connected(ProcessHandle process, RawSocket socket, JsonNode start) {
    void crash() {
      process.destroyForcibly();
      socket.close();
    }
  }

  @BeforeEach
  void startTheRelay() throws IOException {
    program = folder.resolve("chromium");
    setProgram(RUNS);
    relay =
        new RunningRelay(
            folder.resolve("data"), "--chromium", program.toString(), "--max-browsers", "1");
    agent = relay.agent("ada");
    desk = add("desk");
    relay.cli("identity", "add", "mail", "https://example.com");
  }

  private void setProgram(String script) throws IOException {
    Files.writeString(
        program,
        "#!/bin/sh\n[ $1 != --version ] || exec echo Chromium 156.0\nexport PATH='%s'\n%s\n"
            .formatted(System.getenv("PATH"), script));
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  private Path add(String name) {
    return relay
        .data
        .resolve("browsers")
        .resolve(relay.cli("browser", "add", name).get("id").asText());
  }

  private Connected connect(Path browser) throws IOException {
    Path pid = browser.resolve("pid");
    Wait.until(() -> Files.exists(pid));
    var process = ProcessHandle.of(Long.parseLong(Files.readString(pid))).orElseThrow();
    Files.delete(pid);
    JsonNode start = Json.parse(Files.readString(browser.resolve("extension/managed/start.json")));
    var socket = new RawSocket(relay);
    assertThat(socket.sendAndReceive(helloOf(start))).isInstanceOf(FromRelay.Welcome.class);
    // The pong shows that the relay has finished with the hello.
    socket.send(new FromExtension.Ping(0, false));
    socket.first(FromRelay.Pong.class);
    return new Connected(process, socket, start);
  }

  private static FromExtension.Hello helloOf(JsonNode start) {
    var id = new BrowserId(start.get("browserId").asText());
    return new FromExtension.Hello(
        Protocol.VERSION,
        "1",
        id,
        start.get("secret").asText(),
        "run",
        List.of(),
        List.of(),
        List.of());
  }

  private Connected startDesk() throws IOException {
    var command = CompletableFuture.supplyAsync(() -> relay.run("browser", "start", "desk"));
    Wait.until(
        () -> {
          relay.advanceTime(Duration.ofMillis(200));
          return Files.exists(desk.resolve("pid"));
        });
    Connected connected = connect(desk);
    assertThat(command.join().out()).contains("Started the browser desk");
    return connected;
  }

  private RunningRelay.Output runWhileTimePasses(String... command) {
    return relay.advanceUntilDone(CompletableFuture.supplyAsync(() -> relay.run(command)));
  }

  private String whyNotStarted(String browser) {
    ToolResult result =
        agent.tryCall("browser_open", "url", "https://example.com", "browser", browser);
    assertThat(result.error()).isEqualTo("browser_offline");
    return result.text();
  }

  @Test
  void aCallStartsItAndAPlainHandoffOrItsCancellationDoesNot() throws IOException {
    String handoffId = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    agent.call("browser_pages");
    agent.call("browser_handoff_cancel", "handoff_id", handoffId);
    assertThat(desk).doesNotExist();

    var unused = agent.callAsync("browser_open", "url", "https://example.com");

    assertThat(connect(desk).socket.first(FromRelay.Call.class).command())
        .isInstanceOf(Command.Open.class);
  }

  @Test
  void itStopsOnlyAfterTheIdleTimeWithNoPageAndNoUse() throws IOException {
    Connected run = startDesk();
    var page =
        new PageOwner(
            new PageId("p1"),
            new AgentId(relay.cli("agent", "list").findValue("id").asText()),
            new IdentityId(relay.cli("identity", "list").findValue("id").asText()));
    for (FromExtension use :
        List.of(
            new FromExtension.InUse(),
            new FromExtension.PageOwned(page),
            new FromExtension.Ping(0, false),
            new FromExtension.PageGone(page.pageId(), null))) {
      sendAndWait(run, use);
      relay.advanceTime(Duration.ofMinutes(29));
    }
    sendAndWait(run, new FromExtension.Ping(0, false));
    assertThat(run.process.isAlive()).isTrue();

    relay.advanceTime(Duration.ofMinutes(1));

    Wait.until(() -> !run.process.isAlive());
  }

  private static void sendAndWait(Connected run, FromExtension frame) {
    long mark = System.nanoTime();
    run.socket.send(frame);
    run.socket.send(new FromExtension.Ping(mark, false));
    Wait.until(
        () ->
            run.socket.all(FromRelay.Pong.class).stream().anyMatch(pong -> pong.sentAt() == mark));
  }

  @Test
  void aCrashRestartsItWithANewSecretUntilTheFifth() throws IOException {
    Connected first = startDesk();
    first.crash();
    for (int crash = 2; crash <= 5; crash++) {
      connect(desk).crash();
    }
    Wait.until(
        () ->
            Collections.frequency(relay.audit().findValuesAsText("action"), "browser.crash") == 5);

    assertThat(whyNotStarted("desk")).contains("crashed 5 times", "status 137");
    assertThat(new RawSocket(relay).sendAndReceive(helloOf(first.start)))
        .isInstanceOf(FromRelay.Refused.class);
    assertThat(startDesk().process.isAlive()).isTrue();
  }

  @Test
  void oneThatRunsAndStaysOfflineIsRestarted() throws IOException {
    Connected silent = startDesk();
    silent.socket.close();
    Wait.until(() -> !relay.cli("browser", "list").findValue("online").asBoolean());

    relay.advanceTime(Duration.ofSeconds(40));

    assertThat(connect(desk).process).isNotEqualTo(silent.process);
    assertThat(silent.process.isAlive()).isFalse();
  }

  @Test
  void aSecondBrowserIsRefusedAtTheLimitUntilTheFirstHasStopped() throws IOException {
    Path other = add("other");
    Connected run = startDesk();
    assertThat(whyNotStarted("other")).contains("limit of 1", "--max-browsers");

    assertThat(runWhileTimePasses("browser", "stop", "desk").code()).isZero();

    assertThat(run.process.isAlive()).isFalse();
    var unused = agent.callAsync("browser_open", "url", "https://example.com", "browser", "other");
    assertThat(connect(other).process.isAlive()).isTrue();
  }

  @Test
  void aProgramThatIsMissingOrQuitsGivesItsCause() throws IOException {
    setProgram("echo '[1:1:FATAL:zygote.cc:1] No usable sandbox! Update your kernel.' >&2; exit 5");
    assertThat(whyNotStarted("desk")).contains("status 5: No usable sandbox!");

    Files.delete(program);

    assertThat(whyNotStarted("desk")).contains("no Chromium at " + program, "apt install");
    assertThat(runWhileTimePasses("browser", "start", "desk").err()).contains("no Chromium at");
    relay.advanceOneSecond();
    assertThat(agent.call("browser_handoff", "identity", "mail").text()).contains("no Chromium at");
    assertThat(relay.run("doctor").out()).contains("The last start of desk failed");

    setProgram(RUNS);
    startDesk();
    relay.advanceOneSecond();
    assertThat(relay.run("doctor").out()).contains("Online: desk");
  }

  @Test
  void aLockOfAnotherComputerIsReportedAndOneLeftByThisOneIsCleared() throws IOException {
    Path lock = Files.createDirectories(desk.resolve("profile")).resolve("SingletonLock");
    Files.createSymbolicLink(lock, Path.of("old-server-41"));
    assertThat(whyNotStarted("desk"))
        .contains("another computer (old-server-41)", "delete " + lock);

    Files.delete(lock);
    // The process id now belongs to a program that is no Chromium.
    Files.createSymbolicLink(
        lock, Path.of(Profile.hostName() + "-" + ProcessHandle.current().pid()));

    startDesk();
    assertThat(Files.isSymbolicLink(lock)).isFalse();
  }

  @Test
  void revokingStopsItAndRemovingAlsoDeletesItsProfile() throws IOException {
    Connected revoked = startDesk();
    assertThat(relay.run("browser", "revoke", "desk").out()).contains("browser remove b_");
    relay.advanceOneSecond();
    Wait.until(() -> !revoked.process.isAlive());
    assertThat(desk).exists();
    assertThat(runWhileTimePasses("browser", "remove", "desk", "--yes").code()).isZero();
    assertThat(desk).doesNotExist();

    desk = add("desk");
    Connected removed = startDesk();
    assertThat(runWhileTimePasses("browser", "remove", "desk", "--yes").code()).isZero();

    assertThat(removed.process.isAlive()).isFalse();
    assertThat(desk).doesNotExist();
    assertThat(relay.cli("browser", "list")).isEmpty();
  }

  @Test
  void theCommandsRefuseATakenNameAPersonsOwnBrowserAndAnAddressWithoutPasskeys() {
    var laptop = new SimulatedBrowser(relay, "--name", "laptop");

    assertThat(relay.run("browser", "add", "DESK").err()).contains("already a browser named DESK");
    for (String verb : List.of("start", "stop", "remove")) {
      assertThat(relay.run("browser", verb, "laptop").err()).contains("only for a managed one");
    }
    assertThat(relay.run("device", "add", "--browser", "desk").err()).contains("https host name");
    laptop.socket.send(new FromExtension.LookUpHost("localhost"));
    laptop.socket.closed.join();
    assertThat(laptop.socket.all(FromRelay.HostAddresses.class)).isEmpty();
  }
}
