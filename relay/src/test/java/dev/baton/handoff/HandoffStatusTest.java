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
 * What the agent, the link's page and the console are told, after each step of a seeded history.
 */
class HandoffStatusTest extends HandoffFixture {
  private static final List<String> UNFINISHED = List.of("waiting", "opened");

  /** A handoff and what is true of it, by the rules in the manual. */
  private static final class Known {
    String id;
    String link;
    String page;
    String state = "waiting";
    long expiresAt;
  }

  private final Random random = new Random(11);
  private final List<Known> live = new ArrayList<>();
  private final Set<String> reached = new HashSet<>();
  private boolean online = true;
  private Operator operator;

  @Test
  void allAreToldTheSameAndNobodyIsSaidToBeOnThePageOfAnOfflineBrowser() {
    operator = Operator.signIn(relay);
    for (int step = 0; step < 150; step++) {
      act();
      relay.advanceTime(Duration.ofSeconds(3));
      expireThoseOverdue();
      Document console = operator.page("/handoffs");
      live.forEach(known -> check(known, console));
      live.removeIf(known -> !UNFINISHED.contains(known.state));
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

  private void act() {
    int choice = random.nextInt(10);
    Known known = live.isEmpty() ? null : live.get(random.nextInt(live.size()));
    if (!online) {
      if (choice < 5) {
        relay.advanceTime(Duration.ofMinutes(1));
      } else {
        browser.connect();
        online = true;
      }
    } else if (known == null || (choice < 2 && live.size() < 3)) {
      handOverAnotherPage();
    } else if (choice < 4) {
      browser.quit();
      online = false;
    } else if (choice == 4) {
      agent.call("browser_handoff_cancel", "handoff_id", known.id);
      known.state = "cancelled";
    } else if (known.state.equals("opened")) {
      move(known, choice < 8 ? HandoffMove.DONE : HandoffMove.DECLINE);
      known.state = choice < 8 ? "done" : "declined";
    } else if (!anyOpened() && choice == 5) {
      takeOverAnotherPage();
    } else if (!anyOpened()) {
      move(known, HandoffMove.OPEN);
      known.state = "opened";
    }
  }

  private void handOverAnotherPage() {
    var known = new Known();
    known.page = agent.open(SITE);
    known.expiresAt = relay.clock.millis() + 60_000;
    ToolResult asked = handoff("page_id", known.page, "ttl_s", 60);
    known.id = asked.get("handoff_id");
    known.link = asked.get("link");
    assertThat(live).noneMatch(other -> other.id.equals(known.id));
    live.add(known);
  }

  private void takeOverAnotherPage() {
    var known = new Known();
    known.page = agent.open(SITE);
    known.id = "h_takeover" + random.nextInt(1_000_000);
    known.state = "opened";
    browser.report(
        browser.event(
            new Event.HandoffMoved(
                new HandoffId(known.id), HandoffMove.OPEN, new PageId(known.page), 0, null, true)));
    known.link = poll(known.id).get("link");
    live.add(known);
    reached.add("taken over");
  }

  private void move(Known known, HandoffMove move) {
    browser.move(known.id, known.page, move);
  }

  /** An online browser expires its own. This one never does, as if it had paused their time. */
  private void expireThoseOverdue() {
    if (!online && !anyOpened()) {
      live.stream()
          .filter(known -> known.state.equals("waiting") && known.expiresAt <= relay.clock.millis())
          .forEach(known -> known.state = "expired");
    }
  }

  private boolean anyOpened() {
    return live.stream().anyMatch(known -> known.state.equals("opened"));
  }

  private void check(Known known, Document console) {
    boolean offline = !online && UNFINISHED.contains(known.state);
    boolean queued = online && known.state.equals("waiting") && anyOpened();
    String state = offline ? "waiting" : known.state;
    reached.add(
        offline
            ? known.state.equals("opened") ? "opened offline" : "offline"
            : queued ? "queued" : state);

    ToolResult wait = poll(known.id);
    Document link = Jsoup.parse(Client.get(known.link).body());
    assertThat(wait.get("state")).isEqualTo(state);
    assertThat(link.expectFirst("[data-state]").attr("data-state")).isEqualTo(state);
    var texts = new ArrayList<>(List.of(wait.get("advice"), link.text()));
    Element cancel = console.selectFirst("tr form[action*=" + known.id + "]");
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
