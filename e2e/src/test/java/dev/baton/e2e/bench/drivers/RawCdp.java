package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.CdpSession;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.Map;

/**
 * The lower bound: a script that knows the pages and sends the same real input through the
 * debugging port. It does no checks, settling or snapshots, so it reports no calls or tokens.
 */
public final class RawCdp implements Driver {
  /** Resolves once a parsed document shows a text. */
  private static final String SHOWS =
      """
      new Promise((resolve) => {
        const look = () =>
          document.readyState !== 'loading' && document.body.innerText.includes(%s)
            ? resolve(true)
            : setTimeout(look, 1);
        look();
      })""";

  private final CdpSession tab;
  private final Runnable onClose;

  public static RawCdp inBareBrowser() {
    var chromium = Chromium.withoutExtensions().start();
    return new RawCdp(chromium, chromium::close);
  }

  /** Uses an ordinary tab in the browser that has Baton's extension. */
  public static RawCdp inBrowserOf(Baton baton) {
    return new RawCdp(baton.installation().chromium(), () -> {});
  }

  private RawCdp(Chromium chromium, Runnable onClose) {
    this.onClose = onClose;
    tab = chromium.devTools().attach(chromium.tabsAt("about:blank").get(0));
  }

  @Override
  public void visit(String url, String expected) {
    tab.send("Page.navigate", Map.of("url", url));
    snapshot(expected);
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    for (var field : fields) {
      var element = elementOf(field.control());
      switch (field.control().role()) {
        case "textbox" -> {
          tab.evaluate(element + ".focus()");
          tab.send("Input.insertText", Map.of("text", field.value()));
        }
        case "combobox" -> tab.evaluate(element + ".value = " + Json.of(field.value()));
        default -> press(field.control());
      }
    }
    click(button, expected);
  }

  @Override
  public void click(Control control, String expected) {
    press(control);
    snapshot(expected);
  }

  @Override
  public void snapshot(String expected) {
    var limit = System.nanoTime() + Wait.TIMEOUT.toNanos();
    while (!tab.evaluate(SHOWS.formatted(Json.of(expected))).asBoolean()) {
      if (System.nanoTime() > limit) {
        throw new IllegalStateException("The page never showed " + expected);
      }
    }
  }

  /**
   * Clicks a control. A document ignores input before its first frame, so the mouse is moved first:
   * the response to the move shows that input is accepted.
   */
  private void press(Control control) {
    var box = tab.evaluate(elementOf(control) + ".getBoundingClientRect().toJSON()");
    var x = box.path("x").asDouble() + box.path("width").asDouble() / 2;
    var y = box.path("y").asDouble() + box.path("height").asDouble() / 2;
    for (var type : List.of("mouseMoved", "mousePressed", "mouseReleased")) {
      var button = type.equals("mouseMoved") ? "none" : "left";
      tab.send(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", button, "clickCount", 1));
    }
  }

  private static String elementOf(Control control) {
    return "document.querySelector(" + Json.of(control.selector()) + ")";
  }

  @Override
  public List<ToolReply> takeReplies() {
    return List.of();
  }

  @Override
  public void close() {
    onClose.run();
  }
}
