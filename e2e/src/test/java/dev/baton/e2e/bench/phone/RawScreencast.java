package dev.baton.e2e.bench.phone;

import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.CdpSession;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.DevTools.Target;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Unchecked;
import dev.baton.e2e.harness.Wait;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.imageio.ImageIO;

/**
 * The lower bound of a view: a background tab's screencast with Baton's settings, straight from the
 * debugging port. It has no relay, extension or encryption.
 */
public final class RawScreencast implements AutoCloseable {
  /** A page's size in CSS pixels. */
  public record Size(int width, int height) {}

  private record Frame(long receivedAt, String jpeg) {}

  private static final int JPEG_QUALITY = 50;
  private static final String VIEWER =
      """
      <meta name=viewport content='width=device-width'>
      <body style="margin: 0"><canvas width=%1$d height=%2$d style="touch-action: none" hidden></canvas>
      <script>
        const canvas = document.querySelector('canvas');
        const socket = new WebSocket(%3$s);
        let id = 0;
        const send = (method, params) => socket.send(JSON.stringify({ id: ++id, method, params }));
        const mouse = (type, button, { clientX: x, clientY: y }) =>
          send('Input.dispatchMouseEvent', { type, x, y, button, clickCount: 1 });
        socket.onopen = () => send('Page.startScreencast', %4$s);
        socket.onmessage = async ({ data }) => {
          const { method, params } = JSON.parse(data);
          if (method !== 'Page.screencastFrame') return;
          send('Page.screencastFrameAck', { sessionId: params.sessionId });
          const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(params.data)]));
          canvas.getContext('2d').drawImage(bitmap, 0, 0);
          canvas.hidden = false;
          bitmap.close();
        };
        canvas.onpointerdown = (event) => mouse('mouseMoved', 'none', event);
        canvas.onpointerup = (event) => {
          mouse('mousePressed', 'left', event);
          mouse('mouseReleased', 'left', event);
        };
      </script>""";

  private final Chromium chromium;
  private final Size size;
  private final Target tab;
  private final CdpSession session;

  /** Opens {@code url} in a background tab, laid out as for a phone. */
  public RawScreencast(Chromium chromium, String url, Size size) {
    this.chromium = chromium;
    this.size = size;
    var id =
        chromium
            .devTools()
            .send(
                chromium.tabsAt("about:blank").get(0),
                "Target.createTarget",
                Map.of("url", url, "background", true))
            .required("targetId")
            .asText();
    tab =
        Wait.untilPresent(
            "the raw screencast's tab",
            () -> chromium.tabsAt(url).stream().filter(each -> each.id().equals(id)).findFirst());
    session = chromium.devTools().attach(tab);
    session.send("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    session.send("Emulation.setScrollbarsHidden", Map.of("hidden", true));
    session.send(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", size.width, "height", size.height, "deviceScaleFactor", 2, "mobile", true));
  }

  /** Shows the tab on a phone, in a page of {@code site}. Returns a timed tap. */
  public Supplier<Trial> viewOn(Phone phone, Site site) {
    var stopwatch = new Stopwatch(phone);
    var address = Json.of(chromium.devTools().addressOf(tab));
    var viewer = VIEWER.formatted(size.width, size.height, address, Json.of(settings()));
    phone.tab().navigate(site.page("/viewer", viewer));
    phone.tab().locator("canvas").waitFor();
    return stopwatch::tap;
  }

  /**
   * Receives the frames in this process. Returns a tap that is timed from sending the mouse events
   * until the changed frame has arrived, with no touch, decoding or drawing.
   */
  public Supplier<Trial> receiveHere() {
    var frames = new LinkedBlockingQueue<Frame>();
    session.onEvent(
        event -> {
          if (event.path("method").asText().equals("Page.screencastFrame")) {
            frames.add(new Frame(System.nanoTime(), event.at("/params/data").asText()));
            session.post(
                "Page.screencastFrameAck", Map.of("sessionId", event.at("/params/sessionId")));
          }
        });
    session.send("Page.startScreencast", settings());
    Supplier<Frame> next =
        () -> {
          var frame = Unchecked.get(() -> frames.poll(Wait.TIMEOUT.toSeconds(), TimeUnit.SECONDS));
          if (frame == null) {
            throw new IllegalStateException("The raw screencast sent no frame");
          }
          return frame;
        };
    var shown = new Frame[] {next.get()};
    return () -> {
      var before = colourOf(shown[0]);
      mouse("mouseMoved", "none");
      Trial.sleep(Stopwatch.TOUCH_TIME);
      var start = System.nanoTime();
      mouse("mousePressed", "left");
      mouse("mouseReleased", "left");
      // Frames are decoded afterwards, so that decoding one does not delay the next.
      Trial.sleep(Duration.ofMillis(100));
      do {
        shown[0] = next.get();
      } while (shown[0].receivedAt < start || colourOf(shown[0]) == before);
      return new Trial(Duration.ofNanos(shown[0].receivedAt - start), List.of());
    };
  }

  @Override
  public void close() {
    chromium.devTools().close(tab);
  }

  private Map<String, ?> settings() {
    return Map.of(
        "format",
        "jpeg",
        "quality",
        JPEG_QUALITY,
        "maxWidth",
        size.width,
        "maxHeight",
        size.height);
  }

  private void mouse(String type, String button) {
    session.post(
        "Input.dispatchMouseEvent",
        Map.of(
            "type",
            type,
            "x",
            size.width / 2,
            "y",
            size.height / 2,
            "button",
            button,
            "clickCount",
            1));
  }

  /** The highest bit of each channel of the centre. */
  private static int colourOf(Frame frame) {
    var jpeg = new ByteArrayInputStream(Base64.getDecoder().decode(frame.jpeg));
    var image = Unchecked.get(() -> ImageIO.read(jpeg));
    return image.getRGB(image.getWidth() / 2, image.getHeight() / 2) & 0x808080;
  }
}
