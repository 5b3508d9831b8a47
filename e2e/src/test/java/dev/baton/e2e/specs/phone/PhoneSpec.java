package dev.baton.e2e.specs.phone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;

/** The base class of specs in which the person finishes a handoff on the phone. */
abstract class PhoneSpec extends Spec {
  static final String FOR_PHONES = "<meta name=viewport content='width=device-width'>";

  // Colours that the phone's own screens do not have. A spec finds a control by its colour.
  static final int MAGENTA = 0xff00ff;
  static final int CYAN = 0x00ffff;

  AgentPage page;
  Handoff handoff;

  /** A button of one colour, which runs {@code script} when it is clicked. */
  static String patch(int rgb, String script) {
    return """
        <button aria-label=Patch onclick="%s"
          style="display: block; width: 40px; height: 40px; margin: 16px; border: 0; background: #%06x"></button>"""
        .formatted(script, rgb);
  }

  /** The agent opens a page and hands it over. */
  void handOff(String url) {
    page = agent.open(url);
    handoff = agent.handOff(site.host(), "page_id", page.id(), "reason", "The site wants you.");
  }

  /** The agent hands over a page with this markup, and the person continues on the phone. */
  void openOnPhone(String markup) {
    handOff(site.page("/", FOR_PHONES + markup));
    phone.open(handoff);
  }

  /** Presses Done on the phone, and returns the agent's reply. */
  Reply finish() {
    phone.press("Done");
    phone.awaitText("Thank you");
    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    return outcome;
  }

  static void awaitRecorded(Site of, String name, String... values) {
    Wait.eventually(() -> assertThat(of.recorded(name)).containsExactly(values));
  }

  /** Evaluates a function in the extension's world of the site's tab, without a debugger. */
  String inTab(String function) {
    return chromium
        .inWorker(
            """
            chrome.tabs.query({ url: '*://%s/*' })
              .then(([{ id }]) => chrome.scripting.executeScript({ target: { tabId: id }, func: %s }))
              .then(([{ result }]) => String(result))"""
                .formatted(site.host(), function))
        .asText();
  }
}
