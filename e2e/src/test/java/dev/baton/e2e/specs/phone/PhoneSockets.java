package dev.baton.e2e.specs.phone;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Wait;

/**
 * Stands between the phone's page and its WebSockets, as a bad network or a dishonest relay would.
 * It lasts until the page is left or reloaded.
 *
 * <p>A filter is a JavaScript function of a frame's bytes and its index on its socket. It returns
 * the frame to pass on, or nothing.
 */
final class PhoneSockets {
  static final String PASS = "frame => frame";
  static final String DROP = "() => undefined";

  private static final String INSTALL =
      """
      () => {
        const pass = (frame) => frame;
        window.sockets = { all: [], isDown: false, outgoing: pass, incoming: pass };
        window.WebSocket = class extends WebSocket {
          sent = [];
          received = 0;
          constructor(url) {
            super(url);
            sockets.all.push(this);
            if (sockets.isDown) this.close();
          }
          send(frame) {
            const passed = sockets.outgoing(frame, this.sent.push(frame) - 1);
            if (passed) super.send(passed);
          }
          set onmessage(listener) {
            super.onmessage = ({ data }) => {
              const passed = data.byteLength > 0 && sockets.incoming(new Uint8Array(data), this.received++);
              if (passed) listener({ data: passed.buffer });
            };
          }
        };
      }""";

  private final Page tab;

  private PhoneSockets(Page tab) {
    this.tab = tab;
  }

  /** Opens a link on the phone, and takes over that page's sockets. */
  static PhoneSockets at(Phone phone, String link) {
    phone.tab().navigate(link);
    phone.tab().evaluate(INSTALL);
    return new PhoneSockets(phone.tab());
  }

  /** A filter that flips a bit in each frame from that index on. */
  static String alterFrom(int index) {
    return "(frame, index) => index < %d ? frame : frame.with(4, frame[4] ^ 1)".formatted(index);
  }

  /** A filter that passes on {@code text} in place of the frame at that index. */
  static String replace(int index, String text) {
    return "(frame, index) => index === %d ? new TextEncoder().encode(`%s`) : frame"
        .formatted(index, text);
  }

  void filterOutgoing(String filter) {
    tab.evaluate("() => { sockets.outgoing = %s }".formatted(filter));
  }

  void filterIncoming(String filter) {
    tab.evaluate("() => { sockets.incoming = %s }".formatted(filter));
  }

  void closeCurrent() {
    tab.evaluate("sockets.all.at(-1).close()");
  }

  /** Closes every new socket until {@link #restore}. */
  void refuseNew() {
    tab.evaluate("() => { sockets.isDown = true }");
  }

  /** Lets new sockets open, and removes the filters. */
  void restore() {
    filterOutgoing(PASS);
    filterIncoming(PASS);
    allowNew();
  }

  void allowNew() {
    tab.evaluate("() => { sockets.isDown = false }");
  }

  /** The passkey's answer on the latest socket, which is its second frame. */
  String passkeyAnswer() {
    return (String) tab.evaluate("new TextDecoder().decode(sockets.all.at(-1).sent[1])");
  }

  /** Waits until the page has opened that many sockets in all. */
  void awaitCount(int count) {
    Wait.until(count + " sockets", () -> (int) tab.evaluate("sockets.all.length") >= count);
  }
}
