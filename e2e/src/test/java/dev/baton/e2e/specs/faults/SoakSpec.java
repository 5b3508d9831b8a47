package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Over many pages and actions, nothing grows in the relay, the worker or Chrome. */
class SoakSpec extends Spec {
  /** More than the number of closed pages whose journals the extension keeps. */
  private static final int PAGES_TO_FILL_THE_JOURNALS = 42;

  /**
   * Sizes in bytes. {@code storage} leaves out the journals, which are counted. {@code debuggers}
   * counts the tabs and frames that one is attached to.
   */
  private record Footprint(
      long relayHeap, long workerHeap, long storage, int journals, int debuggers, int tabs) {}

  private String url;
  private int pages;

  @BeforeEach
  void serveTwoPages() {
    url =
        site.page(
            "/",
            """
            <label>Town <input id=town></label><label><input id=gift type=checkbox> Gift</label>
            <button id=add onclick="list.append(Object.assign(document.createElement('li'), {textContent: town.value}))">Add</button>
            <ul id=list></ul><iframe srcdoc="<button>Inside</button>"></iframe><a id=next href=/next>Next</a>""");
    site.page("/next", "<h1>Next</h1><p>Nothing more.");
  }

  @Test
  @OwnEnvironment
  void nothingGrowsInAShortRun() {
    for (var page = 0; page < PAGES_TO_FILL_THE_JOURNALS; page++) {
      agent.open(site.url("/next")).call("browser_close");
    }

    // After so short a warm-up, compiled code still adds up to half of this.
    assertNothingGrows(6, 10, 600_000);
  }

  @Test
  @OwnEnvironment
  @Tag("measurement")
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void nothingGrowsInALongRun() {
    assertNothingGrows(50, 150, 300_000);
  }

  /** The first pages load classes and compile code, which goes on a little afterwards. */
  private void assertNothingGrows(int warmUpPages, int morePages, long heapAllowance) {
    var first = footprintAfter(warmUpPages);
    var last = footprintAfter(morePages);

    assertThat(last.relayHeap).isLessThan(first.relayHeap + heapAllowance);
    assertThat(last.workerHeap).isLessThan(first.workerHeap + heapAllowance);
    assertThat(last.storage).isLessThan(first.storage + 200);
    assertThat(last.journals).isEqualTo(first.journals);
    assertThat(last.debuggers).isZero();
    assertThat(last.tabs).isEqualTo(1);
  }

  private Footprint footprintAfter(int morePages) {
    for (var page = 0; page < morePages; page++) {
      tenActions(agent.open(url + "?" + ++pages), "Town " + page);
    }
    var footprint = footprint();
    System.out.println("After " + pages + " pages: " + footprint);
    return footprint;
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

  private JsonNode stored() {
    return chromium.inWorker(
        """
        Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]).then(areas => {
          const entries = areas.flatMap(Object.entries);
          const others = entries.filter(([key]) => !key.startsWith('journal:'));
          return {size: JSON.stringify(others).length, journals: entries.length - others.length};
        })""");
  }

  private Footprint footprint() {
    var worker = chromium.worker().orElseThrow();
    chromium.devTools().send(worker, "HeapProfiler.collectGarbage", Map.of());
    var stored = stored();
    return new Footprint(
        new Jvm(relay.program()).liveBytes(),
        chromium
            .devTools()
            .send(worker, "Runtime.getHeapUsage", Map.of())
            .required("usedSize")
            .asLong(),
        stored.required("size").asLong(),
        stored.required("journals").asInt(),
        chromium
            .inWorker(
                "chrome.debugger.getTargets().then(all => all.filter(target => target.attached && target.type !== 'worker').length)")
            .asInt(),
        chromium.tabs().size());
  }
}
