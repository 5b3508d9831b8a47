package dev.baton.web.pipes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.LogCapture;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.SharedRules;
import dev.baton.web.limits.Limits;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.enums.Opcode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DevicePipesTest extends TestRelay {
  private static final String METRICS_TOKEN = "a-token-for-the-metrics";
  private static final byte[] HELLO = "hello from the other end".getBytes(UTF_8);

  private record Ends(PipeClient phone, PipeClient extension) {}

  private final List<PipeClient> clients = new ArrayList<>();

  @BeforeEach
  void updateExtension() {
    browser.connectWithDevices();
  }

  @AfterEach
  void resumeClients() {
    clients.forEach(client -> client.resumed.complete(true));
  }

  private void restart(String... flags) {
    relay.restart(
        Stream.concat(Stream.of("--metrics-token", METRICS_TOKEN), Stream.of(flags))
            .toArray(String[]::new));
    browser.connect();
  }

  private void awaitOpenPipes(int count) {
    var metrics = new Client(relay, METRICS_TOKEN).request("/metrics");
    Wait.until(() -> Client.send(metrics).body().contains("\nbaton_pipes_open " + count + ".0\n"));
  }

  private PipeClient connect(String path, Map<String, String> headers) {
    var client = new PipeClient(relay, path, headers);
    clients.add(client);
    return client;
  }

  private static String pathTo(SimulatedBrowser target) {
    return SharedRules.BROWSER_PIPE_PATH + target.pairing.browserId();
  }

  private PipeClient phone(String path) {
    return connect(path, Map.of("Origin", relay.url()));
  }

  private PipeClient extension(String ticket) {
    return connect(SharedRules.EXTENSION_PIPE_PATH + ticket, Map.of("Origin", RawSocket.ORIGIN));
  }

  private static String takeTicket(SimulatedBrowser target) {
    var waiting = target.socket.first(FromRelay.DeviceWaiting.class);
    target.socket.frames.remove(waiting);
    return waiting.ticket();
  }

  /** Returns once a message has passed each way. */
  private Ends join(String path) {
    PipeClient phone = phone(path);
    var ends = new Ends(phone, extension(takeTicket(browser)));
    exchange(ends);
    return ends;
  }

  private static void exchange(Ends ends) {
    ends.phone.send(HELLO);
    assertThat(ends.extension.next()).isEqualTo(HELLO);
    ends.extension.send(HELLO);
    assertThat(ends.phone.next()).isEqualTo(HELLO);
  }

  private static byte[] randomBytes(int size) {
    var bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  @Test
  void messagesPassUnchangedAndInOrderIncludingThoseSentBeforeTheExtensionConnects() {
    List<byte[]> messages =
        Stream.of(1, 0, 125, 16 * 1024, 16 * 1024 + 1, 1 << 20, 7, 70_000)
            .map(DevicePipesTest::randomBytes)
            .toList();
    PipeClient phone = phone(pathTo(browser));
    messages.forEach(phone::send);

    PipeClient extension = extension(takeTicket(browser));
    messages.forEach(extension::send);

    for (byte[] message : messages) {
      assertThat(ByteBuffer.wrap(extension.next())).isEqualTo(ByteBuffer.wrap(message));
      assertThat(ByteBuffer.wrap(phone.next())).isEqualTo(ByteBuffer.wrap(message));
    }
    assertThat(phone.extensions + extension.extensions).isEmpty();
  }

  @Test
  void aFragmentedMessageArrivesWholeAndAPingDoesNotStopThePipe() {
    Ends ends = join(pathTo(browser));

    ends.phone.sendFragmentedFrame(Opcode.BINARY, ByteBuffer.wrap(new byte[] {1, 2}), false);
    ends.phone.sendPing();
    ends.phone.sendFragmentedFrame(Opcode.BINARY, ByteBuffer.allocate(0), false);
    ends.phone.sendFragmentedFrame(Opcode.BINARY, ByteBuffer.wrap(new byte[] {3}), true);

    assertThat(ends.extension.next()).containsExactly(1, 2, 3);
  }

  @Test
  void aHandoffsLinkLeadsToItsBrowserEvenAfterItsEndAndNothingIsKept() throws IOException {
    ToolResult handoff = agent.call("browser_handoff", "identity", "mail");
    String secret = handoff.get("link").replaceAll(".*/", "");
    browser.move(handoff.get("handoff_id"), null, HandoffMove.OPEN, HandoffMove.DONE);

    try (var log = new LogCapture()) {
      PipeClient phone = phone(SharedRules.HANDOFF_PIPE_PATH + secret);
      String ticket = takeTicket(browser);
      var ends = new Ends(phone, extension(ticket));
      exchange(ends);
      phone.getSocket().close();
      ends.extension.awaitClose();
      relay.close();

      String content = new String(HELLO, UTF_8);
      assertThat(log.text()).doesNotContain(secret, ticket, content);
      assertThat(relay.dataFolderText()).doesNotContain(ticket, content);
    }
  }

  @Test
  void whatAnEndSentBeforeClosingIsDeliveredAndThePipeIsFreed() {
    restart();
    Ends ends = join(pathTo(browser));
    awaitOpenPipes(1);

    ends.extension.send(randomBytes(2 << 20));
    ends.extension.send(HELLO);
    ends.extension.close();

    assertThat(ends.phone.awaitClose()).isEqualTo("1000");
    assertThat(ends.phone.received)
        .extracting(bytes -> bytes.length)
        .containsExactly(2 << 20, HELLO.length);
    awaitOpenPipes(0);
  }

  @Test
  void aTextMessageClosesThePipe() {
    Ends ends = join(pathTo(browser));

    ends.phone.send("text");

    assertThat(ends.phone.awaitClose()).startsWith("1003");
    assertThat(ends.extension.awaitClose()).isEqualTo("1000");
  }

  @Test
  void aDevicesMessageOfMoreThanOneMebibyteClosesThePipeBeforeItsLastFragment() {
    Ends ends = join(pathTo(browser));
    for (int i = 0; i < 16; i++) {
      ends.phone.sendFragmentedFrame(Opcode.BINARY, ByteBuffer.allocate(64 * 1024), false);
    }

    ends.phone.sendFragmentedFrame(Opcode.BINARY, ByteBuffer.allocate(1), false);

    assertThat(ends.phone.awaitClose()).startsWith("1009");
    assertThat(ends.extension.awaitClose()).isEqualTo("1000");
    assertThat(ends.extension.received).isEmpty();
  }

  @Test
  void anUnknownLinkOrIdIsRefusedAndSoIsABrowsersName() {
    assertThat(
            List.of(
                SharedRules.HANDOFF_PIPE_PATH + "nothing",
                SharedRules.HANDOFF_PIPE_PATH,
                SharedRules.BROWSER_PIPE_PATH + "b_nothing",
                SharedRules.BROWSER_PIPE_PATH + "laptop"))
        .allSatisfy(path -> assertThat(phone(path).awaitClose()).isEqualTo("4000 unknown"));
  }

  @Test
  void anOfflineBrowserIsRefused() {
    browser.disconnect();

    assertThat(phone(pathTo(browser)).awaitClose()).isEqualTo("4000 offline");
  }

  @Test
  void anOldExtensionHearsOfNoDevice() {
    var old = new SimulatedBrowser(relay);

    assertThat(phone(pathTo(old)).awaitClose()).isEqualTo("4000 update_extension");
    old.sync();
    assertThat(old.socket.all(FromRelay.DeviceWaiting.class)).isEmpty();
  }

  @Test
  void aTicketLastsTenSeconds() {
    restart();
    PipeClient phone = phone(pathTo(browser));
    phone.send(HELLO);
    String ticket = takeTicket(browser);

    relay.advanceTime(Duration.ofSeconds(10));

    assertThat(phone.awaitClose()).isEqualTo("4000 offline");
    awaitOpenPipes(0);
    assertThat(extension(ticket).awaitClose()).contains("404");
  }

  @Test
  void aTicketWorksOnceAndOnlyForTheExtension() {
    PipeClient phone = phone(pathTo(browser));
    String ticket = takeTicket(browser);
    String path = SharedRules.EXTENSION_PIPE_PATH + ticket;

    assertThat(phone(path).awaitClose()).contains("403");
    assertThat(connect(path, Map.of()).awaitClose()).contains("403");
    assertThat(extension(ticket + "a").awaitClose()).contains("404");
    var ends = new Ends(phone, extension(ticket));
    assertThat(extension(ticket).awaitClose()).contains("404");
    exchange(ends);
  }

  @Test
  void onlyTheRelaysOwnPagesOpenADevicesSocket() {
    assertThat(connect(pathTo(browser), Map.of()).awaitClose()).contains("403");
    for (String origin : List.of("https://example.com", "null", RawSocket.ORIGIN)) {
      assertThat(connect(pathTo(browser), Map.of("Origin", origin)).awaitClose()).contains("403");
    }
    browser.sync();
    assertThat(browser.socket.all(FromRelay.DeviceWaiting.class)).isEmpty();
  }

  @Test
  void aReaderThatStallsHoldsTheWriterBackAndLosesNothing() {
    Ends ends = join(pathTo(browser));
    ends.phone.resumed = new CompletableFuture<>();
    byte[] picture = randomBytes(1 << 20);
    int count = 96;
    for (int i = 0; i < count; i++) {
      ends.extension.send(picture);
    }

    // Meanwhile another pipe passes as much, which gives the first time to fill up.
    Ends other = join(pathTo(browser));
    for (int i = 0; i < count; i++) {
      other.extension.send(picture);
      assertThat(other.phone.next()).hasSize(picture.length);
    }

    // The rest is in the system's buffers for four sockets.
    assertThat(((WebSocketImpl) ends.extension.getConnection()).outQueue)
        .hasSizeGreaterThan(count / 4);
    ends.phone.resumed.complete(true);
    for (int i = 0; i < count; i++) {
      assertThat(ByteBuffer.wrap(ends.phone.next())).isEqualTo(ByteBuffer.wrap(picture));
    }
  }

  @Test
  void aPipeClosesOnlyWhenBothEndsHaveBeenSilentForAMinute() {
    Ends ends = join(pathTo(browser));
    for (int i = 0; i < 5; i++) {
      relay.advanceTime(Duration.ofSeconds(59));
      ends.extension.send(new byte[0]);
      assertThat(ends.phone.next()).isEmpty();
    }
    for (int i = 0; i < 5; i++) {
      relay.advanceTime(Duration.ofSeconds(59));
      ends.phone.send(new byte[0]);
      assertThat(ends.extension.next()).isEmpty();
    }

    relay.advanceTime(Duration.ofSeconds(60));

    assertThat(ends.phone.awaitClose()).isEqualTo("1000 idle");
    assertThat(ends.extension.awaitClose()).isEqualTo("1000 idle");
  }

  @Test
  void aPipeClosesWhenItsReaderHasStalledEvenIfThatEndKeepsSending() {
    Ends ends = join(pathTo(browser));
    ends.phone.resumed = new CompletableFuture<>();
    byte[] picture = randomBytes(1 << 20);
    for (int i = 0; i < 32; i++) {
      ends.extension.send(picture);
    }
    ends.phone.next();

    // The system's buffers take an unknown time to fill up.
    Wait.until(
        () -> {
          relay.advanceTime(Duration.ofSeconds(30));
          ends.phone.send(HELLO);
          Wait.until(() -> ends.extension.received.poll() != null || !ends.extension.isOpen());
          return !ends.extension.isOpen();
        });

    ends.phone.resumed.complete(true);
    assertThat(ends.phone.awaitClose()).isEqualTo("1000 idle");
  }

  @Test
  void aClientThatNeverAnswersTheCloseFrameIsDisconnected() {
    restart();
    Ends ends = join(pathTo(browser));
    ends.phone.resumed = new CompletableFuture<>();
    ends.extension.send(HELLO);
    ends.phone.next();

    relay.advanceTime(Duration.ofSeconds(60));
    ends.extension.awaitClose();
    awaitOpenPipes(1);
    relay.advanceTime(Duration.ofSeconds(60));

    awaitOpenPipes(0);
  }

  @Test
  void aBrowserHas32PipesAndAnAddress64() {
    restart();
    var second = new SimulatedBrowser(relay);
    var third = new SimulatedBrowser(relay);
    List.of(second, third).forEach(SimulatedBrowser::connectWithDevices);
    Ends first = join(pathTo(browser));
    for (int i = 1; i < 64; i++) {
      SimulatedBrowser target = i < 32 ? browser : second;
      phone(pathTo(target));
      takeTicket(target);
    }
    var elsewhere = Map.of("Origin", relay.url(), "X-Forwarded-For", "192.0.2.7");

    assertThat(connect(pathTo(browser), elsewhere).awaitClose()).isEqualTo("4000 busy");
    assertThat(phone(pathTo(third)).awaitClose()).isEqualTo("4000 busy");
    connect(pathTo(third), elsewhere);
    awaitOpenPipes(65);

    first.phone.close();
    awaitOpenPipes(64);
    join(pathTo(browser));
  }

  @Test
  void aDeviceThatIgnoresTheCloseFrameLosesItsPlaceAmongTheBrowsersPipes() {
    restart();
    Ends ends = join(pathTo(browser));
    ends.phone.resumed = new CompletableFuture<>();
    ends.extension.send(HELLO);
    ends.phone.next();
    for (int i = 1; i < 32; i++) {
      phone(pathTo(browser));
      takeTicket(browser);
    }
    assertThat(phone(pathTo(browser)).awaitClose()).isEqualTo("4000 busy");

    ends.extension.close();
    // The close frame has reached the phone, which does not read it.
    Wait.until(() -> ends.phone.getSocket().getInputStream().available() > 0);

    join(pathTo(browser));
    awaitOpenPipes(33);
  }

  @Test
  void pipesTakeHalfOfTheConnectionsAndAreNotEvicted() throws IOException {
    restart("--max-connections", "8");
    // Opened well before the others, because Jetty may register simultaneous sockets in any order.
    Socket oldest = relay.socket();
    List<Ends> pipes = List.of(join(pathTo(browser)), join(pathTo(browser)));
    assertThat(phone(pathTo(browser)).awaitClose()).isEqualTo("4000 busy");

    List<Socket> idle = List.of(oldest, relay.socket(), relay.socket(), relay.socket());
    oldest.setSoTimeout(20_000);
    assertThat(oldest.getInputStream().read()).as("evicted").isEqualTo(-1);
    for (Socket socket : idle) {
      socket.close();
    }

    pipes.forEach(DevicePipesTest::exchange);
  }

  @Test
  void aHeapOf256MegabytesTakes1024Pipes() {
    assertThat(new Limits(0, 0, Duration.ZERO, Integer.MAX_VALUE, 256 << 20).pipes())
        .isEqualTo(1024);
  }

  @Test
  void revokingABrowserClosesItsPipes() {
    String link = agent.call("browser_handoff", "identity", "mail").get("link");
    Ends ends = join(pathTo(browser));
    PipeClient waiting = phone(pathTo(browser));
    takeTicket(browser);

    relay.cli("browser", "revoke", "laptop");
    relay.advanceOneSecond();

    assertThat(
            List.of(
                ends.phone,
                ends.extension,
                waiting,
                phone(pathTo(browser)),
                phone(SharedRules.HANDOFF_PIPE_PATH + link.replaceAll(".*/", ""))))
        .allSatisfy(client -> assertThat(client.awaitClose()).isEqualTo("4000 unknown"));
  }

  @Test
  void stoppingTheRelayClosesPipesWithoutWaitingForAStalledOne() {
    Ends ends = join(pathTo(browser));
    Ends stalled = join(pathTo(browser));
    stalled.phone.resumed = new CompletableFuture<>();
    for (int i = 0; i < 16; i++) {
      stalled.extension.send(randomBytes(1 << 20));
    }
    stalled.phone.next();

    Wait.of(CompletableFuture.runAsync(relay::close));

    assertThat(ends.phone.awaitClose()).startsWith("1001");
    assertThat(ends.extension.awaitClose()).startsWith("1001");
  }
}
