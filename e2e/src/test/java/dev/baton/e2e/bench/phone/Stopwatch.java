package dev.baton.e2e.bench.phone;

import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Times a viewer on the phone's own clock, until a picture has been decoded and drawn on a canvas.
 * The same script times Baton's page and the raw viewer.
 */
public final class Stopwatch {
  /** How long a finger stays on the screen. */
  static final Duration TOUCH_TIME = Duration.ofMillis(80);

  private static final String SCRIPT =
      """
      (() => {
        let colour, running;
        const start = (at) => {
          const before = colour;
          window.elapsed = new Promise((resolve, reject) => {
            running = () => colour !== before && resolve(performance.now() - at);
            setTimeout(() => reject(new Error('No new picture came.')), %d);
          });
        };
        addEventListener('pointerup', (event) => event.pointerType === 'touch' && start(event.timeStamp), true);
        const { get } = globalThis.CredentialsContainer?.prototype ?? {};
        if (get)
          CredentialsContainer.prototype.get = function (options) {
            return get.call(this, options).finally(() => start(performance.now()));
          };
        const { drawImage } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.drawImage = function (...values) {
          drawImage.apply(this, values);
          const { data } = this.getImageData(this.canvas.width / 2, this.canvas.height / 2, 1, 1);
          colour = data.map((channel) => channel >> 7).join();
          running?.();
        };
      })()"""
          .formatted(Wait.TIMEOUT.toMillis());

  private final Phone phone;

  /** Takes effect with the phone's next page. */
  public Stopwatch(Phone phone) {
    this.phone = phone;
    phone.tab().addInitScript(SCRIPT);
  }

  /** From the passkey's answer to the first picture, which the phone must already show. */
  public Trial firstPicture() {
    return elapsed();
  }

  /** From the end of a touch on the picture's centre until a picture has another colour there. */
  public Trial tap() {
    var box = phone.tab().locator("canvas").boundingBox();
    var centre = Map.of("x", box.x + box.width / 2, "y", box.y + box.height / 2);
    touch("touchStart", List.of(centre));
    Trial.sleep(TOUCH_TIME);
    touch("touchEnd", List.of());
    return elapsed();
  }

  /** The size of the picture on screen in CSS pixels, which is the size of the page. */
  public RawScreencast.Size pictureSize() {
    var box = phone.tab().locator("canvas").boundingBox();
    return new RawScreencast.Size((int) Math.round(box.width), (int) Math.round(box.height));
  }

  private void touch(String type, List<?> points) {
    phone.send("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
  }

  /** Each time is read once, so that a touch that was lost fails and does not repeat the last. */
  private Trial elapsed() {
    var take = "{ const time = window.elapsed; delete window.elapsed; time }";
    var reply = phone.send("Runtime.evaluate", Map.of("expression", take, "awaitPromise", true));
    var millis = reply.getAsJsonObject("result").get("value");
    if (millis == null) {
      throw new IllegalStateException("The phone measured no time: " + reply);
    }
    return Trial.ofMillis(millis.getAsDouble());
  }
}
