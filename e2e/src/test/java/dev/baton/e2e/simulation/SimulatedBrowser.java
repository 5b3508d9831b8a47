package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The extension's end of the connection, with its own timings: hello, heartbeat, back-off, and
 * events that are kept until they are acknowledged. {@link SimulatedTabs} does the rest.
 */
public final class SimulatedBrowser {
  private static final long HEARTBEAT_MS = 20_000;
  private static final long ANSWER_MS = 10_000;
  private static final long FIRST_RETRY_MS = 250;
  private static final long LONGEST_RETRY_MS = 4_000;

  public final Resident resident;
  public final SimulatedTabs tabs = new SimulatedTabs(this);

  /** Hears each time that the browser dials. */
  public Runnable onDial = () -> {};

  private final Loop loop;
  private final int port;
  private final Random random;
  private final List<Map<String, ?>> events = new ArrayList<>();
  private BrowserSocket socket;
  private int acknowledged;
  private int toldEvents;
  private int failures;
  private long framesHeard;
  private boolean online;
  private boolean frozen;

  public SimulatedBrowser(Loop loop, int port, Resident resident, Random random) {
    this.loop = loop;
    this.port = port;
    this.resident = resident;
    this.random = random;
    dial();
  }

  public boolean isOnline() {
    return online;
  }

  /** Whether it is online, and the relay has stored all its events. */
  public boolean isSettled() {
    return online && acknowledged == events.size();
  }

  public void cut() {
    socket.link.cut();
  }

  public void stall(Duration time) {
    var link = socket.link;
    link.stall(true);
    loop.after(time.toMillis(), () -> link.stall(false));
  }

  /** Stops for good, as a hung browser does: it neither reads nor hangs up. */
  public void freeze() {
    frozen = true;
    socket.link.stall(true);
  }

  /** Sends one of the events that it has sent before. */
  public void repeatAnEvent() {
    if (toldEvents > 0) {
      send(Map.of("type", "happened", "event", events.get(random.nextInt(toldEvents))));
    }
  }

  void send(Object frame) {
    if (online) {
      socket.send(frame);
    }
  }

  void report(Map<String, ?> change) {
    events.add(Map.of("number", events.size() + 1, "change", change));
    tellEvents();
  }

  private void tellEvents() {
    while (online && toldEvents < events.size()) {
      send(Map.of("type", "happened", "event", events.get(toldEvents++)));
    }
  }

  private void dial() {
    onDial.run();
    socket = new BrowserSocket(loop, port, this::hello, this::receive, this::redial);
    expectAnswer();
    beat(socket);
  }

  private void redial() {
    online = false;
    tabs.disconnected();
    var longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS << Math.min(failures++, 10));
    loop.after((long) (longest * (0.5 + random.nextDouble() / 2)), this::dial);
  }

  private Object hello() {
    toldEvents = events.size();
    return Map.of(
        "type",
        "hello",
        "protocol",
        1,
        "version",
        "0.1.0",
        "browserId",
        resident.browserId(),
        "secret",
        resident.secret(),
        "runId",
        "run",
        "pages",
        tabs.pages(),
        "events",
        events.subList(acknowledged, events.size()));
  }

  private void receive(JsonNode frame) {
    framesHeard++;
    switch (frame.get("type").asText()) {
      case "welcome" -> {
        online = true;
        failures = 0;
        acknowledged = frame.get("acknowledged").asInt();
        tellEvents();
        tabs.receive(frame);
        ping();
      }
      case "acknowledged" -> acknowledged = Math.max(acknowledged, frame.get("number").asInt());
      case "probe" -> ping();
      case "refused" -> throw new AssertionError("The relay refused a browser: " + frame);
      default -> tabs.receive(frame);
    }
  }

  private void beat(BrowserSocket of) {
    loop.after(
        HEARTBEAT_MS,
        () -> {
          if (of.link.isOpen()) {
            ping();
            beat(of);
          }
        });
  }

  private void ping() {
    send(Map.of("type", "ping", "sentAt", System.currentTimeMillis()));
    expectAnswer();
  }

  private void expectAnswer() {
    var link = socket.link;
    var before = framesHeard;
    loop.after(
        ANSWER_MS,
        () -> {
          if (framesHeard == before && !frozen) {
            link.cut();
          }
        });
  }
}
