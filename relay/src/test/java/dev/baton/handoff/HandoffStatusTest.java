package dev.baton.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.Operator;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.Event;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.PageId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

/**
 * Checks the status shown to the agent, on the link's page and in the console after each step of a
 * seeded random history.
 */
class HandoffStatusTest extends HandoffFixture {
  private static final List<String> UNFINISHED = List.of("waiting", "opened");

  /** A handoff's expected state, by the documented rules. */
  private static final class Expected {
    String id;
    String link;
    String page;
    String state = "waiting";
    long expiresAt;
  }

  private final Random random = new Random(11);
  private final List<Expected> live = new ArrayList<>();
  private final Set<String> reached = new HashSet<>();
  private boolean online = true;
  private Operator operator;

  @Test
  void agentLinkAndConsoleShowTheSameStatusAndNeverOpenedWhileOffline() {
    operator = Operator.signIn(relay);
    for (int step = 0; step < 150; step++) {
      takeRandomStep();
      relay.advanceTime(Duration.ofSeconds(3));
      expireThoseOverdue();
      Document console = operator.page("/handoffs");
      live.forEach(expected -> check(expected, console));
      live.removeIf(expected -> !UNFINISHED.contains(expected.state));
    }

    assertThat(reached)
        .containsExactlyInAnyOrder(
            "waiting",
            "opened",
            "done",
            "declined",
            "expired",
            "cancelled",
            "queued",
            "offline",
            "opened offline",
            "taken over");
  }

  private void takeRandomStep() {
    int choice = random.nextInt(10);
    Expected expected = live.isEmpty() ? null : live.get(random.nextInt(live.size()));
    if (!online) {
      if (choice < 5) {
        relay.advanceTime(Duration.ofMinutes(1));
      } else {
        browser.connect();
        online = true;
      }
    } else if (expected == null || (choice < 2 && live.size() < 3)) {
      handOverAnotherPage();
    } else if (choice < 4) {
      browser.quit();
      online = false;
    } else if (choice == 4) {
      agent.call("browser_handoff_cancel", "handoff_id", expected.id);
      expected.state = "cancelled";
    } else if (expected.state.equals("opened")) {
      move(expected, choice < 8 ? HandoffMove.DONE : HandoffMove.DECLINE);
      expected.state = choice < 8 ? "done" : "declined";
    } else if (!anyOpened() && choice == 5) {
      takeOverAnotherPage();
    } else if (!anyOpened()) {
      move(expected, HandoffMove.OPEN);
      expected.state = "opened";
    }
  }

  private void handOverAnotherPage() {
    var expected = new Expected();
    expected.page = agent.open(SITE);
    expected.expiresAt = relay.clock.millis() + 60_000;
    ToolResult asked = handoff("page_id", expected.page, "ttl_s", 60);
    expected.id = asked.get("handoff_id");
    expected.link = asked.get("link");
    assertThat(live).noneMatch(other -> other.id.equals(expected.id));
    live.add(expected);
  }

  private void takeOverAnotherPage() {
    var expected = new Expected();
    expected.page = agent.open(SITE);
    expected.id = "h_takeover" + random.nextInt(1_000_000);
    expected.state = "opened";
    browser.report(
        browser.event(
            new Event.HandoffMoved(
                new HandoffId(expected.id),
                HandoffMove.OPEN,
                new PageId(expected.page),
                0,
                null,
                true)));
    expected.link = poll(expected.id).get("link");
    live.add(expected);
    reached.add("taken over");
  }

  private void move(Expected expected, HandoffMove move) {
    browser.move(expected.id, expected.page, move);
  }

  /** Models only the relay's expiry, because the simulated browser never expires a handoff. */
  private void expireThoseOverdue() {
    if (!online && !anyOpened()) {
      live.stream()
          .filter(
              expected ->
                  expected.state.equals("waiting") && expected.expiresAt <= relay.clock.millis())
          .forEach(expected -> expected.state = "expired");
    }
  }

  private boolean anyOpened() {
    return live.stream().anyMatch(expected -> expected.state.equals("opened"));
  }

  private void check(Expected expected, Document console) {
    boolean offline = !online && UNFINISHED.contains(expected.state);
    boolean queued = online && expected.state.equals("waiting") && anyOpened();
    String state = offline ? "waiting" : expected.state;
    reached.add(
        offline
            ? expected.state.equals("opened") ? "opened offline" : "offline"
            : queued ? "queued" : state);

    ToolResult wait = poll(expected.id);
    Document link = Jsoup.parse(Client.get(expected.link).body());
    assertThat(wait.get("state")).isEqualTo(state);
    assertThat(link.expectFirst("[data-state]").attr("data-state")).isEqualTo(state);
    var texts = new ArrayList<>(List.of(wait.get("advice"), link.text()));
    Element cancel = console.selectFirst("tr form[action*=" + expected.id + "]");
    assertThat(cancel != null).as("listed as unfinished").isEqualTo(UNFINISHED.contains(state));
    if (cancel != null) {
      Element cell = cancel.closest("tr").expectFirst("[data-label=State]");
      assertThat(cell.expectFirst("[data-state]").text()).isEqualTo(state);
      texts.add(cell.text());
    }
    for (String text : texts) {
      assertThat(text.contains("offline")).as(text).isEqualTo(offline);
      assertThat(text.contains("waits its turn")).as(text).isEqualTo(queued);
    }
  }
}
