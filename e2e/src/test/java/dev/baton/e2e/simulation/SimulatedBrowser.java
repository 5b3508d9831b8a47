package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Simulates the extension's connection to the relay, with the real timings: hello, heartbeat,
 * back-off, and events that are kept until acknowledged. {@link SimulatedTabs} handles the
 * commands.
 */
public final class SimulatedBrowser {
  private static final long HEARTBEAT_INTERVAL_MS = 20_000;
  private static final long RESPONSE_TIMEOUT_MS = 10_000;
  private static final long FIRST_RETRY_MS = 250;
  private static final long LONGEST_RETRY_MS = 4_000;

  public final Account account;
  public final SimulatedTabs tabs = new SimulatedTabs(this);

  /** Called on each connection attempt. */
  public Runnable onConnect = () -> {};

  /** Called with the ticket of a device that waits. */
  Consumer<String> onDeviceWaiting = ticket -> {};

  private final EventLoop loop;
  private final IntSupplier ports;
  private final Random random;
  private final List<Map<String, ?>> events = new ArrayList<>();
  private BrowserSocket socket;
  private int port;
  private int acknowledged;
  private int sentEvents;
  private int failures;
  private long framesReceived;
  private boolean online;
  private boolean frozen;
  private boolean away;

  /** {@code ports} gives the port for each connection attempt. */
  public SimulatedBrowser(EventLoop loop, IntSupplier ports, Account account, Random random) {
    this.loop = loop;
    this.ports = ports;
    this.account = account;
    this.random = random;
    connect();
  }

  public boolean isOnline() {
    return online;
  }

  /** Whether it is online, and the relay has stored all its events. */
  public boolean isSettled() {
    return online && acknowledged == events.size();
  }

  /** The port of its latest connection. */
  public int port() {
    return port;
  }

  public void cut() {
    socket.tcp.cut();
  }

  /** Cuts the socket, and does not connect again until {@link #comeBack}. */
  public void goAway() {
    away = true;
    cut();
  }

  public void comeBack() {
    away = false;
  }

  public void stall(Duration time) {
    var tcp = socket.tcp;
    tcp.stall(true);
    loop.schedule(time.toMillis(), () -> tcp.stall(false));
  }

  /** Stops permanently, as a hung browser does: it neither reads nor closes the socket. */
  public void freeze() {
    frozen = true;
    socket.tcp.stall(true);
  }

  /** Sends one of the events that it has sent before. */
  public void repeatAnEvent() {
    if (sentEvents > 0) {
      send(Map.of("type", "happened", "event", events.get(random.nextInt(sentEvents))));
    }
  }

  void send(Object frame) {
    if (online) {
      socket.send(frame);
    }
  }

  void report(Map<String, ?> change) {
    events.add(Map.of("number", events.size() + 1, "change", change));
    sendEvents();
  }

  private void sendEvents() {
    while (online && sentEvents < events.size()) {
      send(Map.of("type", "happened", "event", events.get(sentEvents++)));
    }
  }

  private void connect() {
    if (away) {
      loop.schedule(FIRST_RETRY_MS, this::connect);
      return;
    }
    onConnect.run();
    port = ports.getAsInt();
    socket = new BrowserSocket(loop, port, this::hello, this::receive, this::reconnect);
    expectAnswer();
    scheduleHeartbeat(socket);
  }

  private void reconnect() {
    online = false;
    tabs.disconnected();
    var longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS << Math.min(failures++, 10));
    loop.schedule((long) (longest * (0.5 + random.nextDouble() / 2)), this::connect);
  }

  private Object hello() {
    sentEvents = events.size();
    return Map.of(
        "type",
        "hello",
        "protocol",
        1,
        "version",
        "0.1.0",
        "browserId",
        account.browserId(),
        "secret",
        account.secret(),
        "runId",
        "run",
        "pages",
        tabs.pages(),
        "devices",
        List.of(),
        "events",
        events.subList(acknowledged, events.size()));
  }

  private void receive(JsonNode frame) {
    framesReceived++;
    switch (frame.get("type").asText()) {
      case "welcome" -> {
        online = true;
        failures = 0;
        acknowledged = frame.get("acknowledged").asInt();
        sendEvents();
        tabs.receive(frame);
        ping();
      }
      case "acknowledged" -> acknowledged = Math.max(acknowledged, frame.get("number").asInt());
      case "device_waiting" -> onDeviceWaiting.accept(frame.get("ticket").asText());
      case "probe" -> ping();
      case "refused" -> throw new AssertionError("The relay refused a browser: " + frame);
      default -> tabs.receive(frame);
    }
  }

  private void scheduleHeartbeat(BrowserSocket of) {
    loop.schedule(
        HEARTBEAT_INTERVAL_MS,
        () -> {
          if (of.tcp.isOpen()) {
            ping();
            scheduleHeartbeat(of);
          }
        });
  }

  private void ping() {
    send(Map.of("type", "ping", "sentAt", System.currentTimeMillis()));
    expectAnswer();
  }

  private void expectAnswer() {
    var tcp = socket.tcp;
    var before = framesReceived;
    loop.schedule(
        RESPONSE_TIMEOUT_MS,
        () -> {
          if (framesReceived == before && !frozen) {
            tcp.cut();
          }
        });
  }
}
