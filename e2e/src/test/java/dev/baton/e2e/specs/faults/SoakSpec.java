package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Over 2,000 actions on 200 pages, nothing grows in the relay, the worker or Chrome. */
@OwnEnvironment
@Tag("measurement")
class SoakSpec extends Spec {
  private static final int ROUNDS = 4;
  private static final int PAGES_A_ROUND = 50;

  /** Sizes in bytes. {@code debuggers} counts the tabs and frames that one is attached to. */
  private record Footprint(
      long relayHeap, long workerHeap, long storage, int debuggers, int tabs) {}

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void nothingGrows() {
    var url =
        site.page(
            "/",
            """
            <label>Town <input id=town></label><label><input id=gift type=checkbox> Gift</label>
            <button id=add onclick="list.append(Object.assign(document.createElement('li'), {textContent: town.value}))">Add</button>
            <ul id=list></ul><iframe srcdoc="<button>Inside</button>"></iframe><a id=next href=/next>Next</a>""");
    site.page("/next", "<h1>Next</h1><p>Nothing more.");

    var after = new ArrayList<Footprint>();
    for (var round = 0; round < ROUNDS; round++) {
      for (var page = 0; page < PAGES_A_ROUND; page++) {
        tenActions(agent.open(url + "?" + round + "-" + page), "Town " + page);
      }
      after.add(footprint());
      System.out.println(after.get(round));
    }

    // The first round loads classes and compiles code, which goes on a little afterwards.
    var first = after.get(0);
    var last = after.get(ROUNDS - 1);
    assertThat(last.relayHeap).isLessThan(first.relayHeap + 300_000);
    assertThat(last.workerHeap).isLessThan(first.workerHeap + 300_000);
    assertThat(last.storage).isLessThan(first.storage + 2_000);
    assertThat(last.debuggers).isZero();
    assertThat(last.tabs).isEqualTo(1);
  }

  private static void tenActions(AgentPage page, String town) {
    page.fill("#town", town);
    page.fill("#gift", "true");
    page.call("browser_hover", "ref", "#add");
    page.click("#add");
    page.call("browser_press_key", "key", "Tab");
    page.snapshot();
    page.click("#next");
    page.call("browser_read");
    page.call("browser_navigate", "action", "back");
    page.call("browser_take_screenshot");
    page.call("browser_close");
  }

  private long stored() {
    return chromium
        .inWorker(
            """
            Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])
              .then(all => JSON.stringify(all).length)""")
        .asLong();
  }

  private Footprint footprint() {
    var worker = chromium.worker().orElseThrow();
    chromium.devTools().send(worker, "HeapProfiler.collectGarbage", Map.of());
    return new Footprint(
        new Jvm(relay.program()).liveBytes(),
        chromium
            .devTools()
            .send(worker, "Runtime.getHeapUsage", Map.of())
            .required("usedSize")
            .asLong(),
        stored(),
        chromium
            .inWorker(
                "chrome.debugger.getTargets().then(all => all.filter(target => target.attached && target.type !== 'worker').length)")
            .asInt(),
        chromium.tabs().size());
  }
}
