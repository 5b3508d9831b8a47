package dev.baton.e2e.specs.phone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Fingers.Point;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Fingers land where the phone's screen shows a control. The computer has a dense screen, since
 * Chrome scales the debugger's mouse by that too.
 */
@OwnEnvironment(phone = true, chromium = "--force-device-scale-factor=1.5")
class PhoneTouchSpec extends PhoneSpec {
  /** A small target far from the origin, which records how far from its centre it was hit. */
  private static final String TARGET =
      """
      <h1>Target</h1>
      <div style="position: absolute; left: 72%; top: 62vh; width: 24px; height: 24px; background: #f0f"
        onclick="record('miss', Math.hypot(event.offsetX - 12, event.offsetY - 12))"></div>""";

  private static final String SLIDER =
      """
      <div style="position: relative; width: 260px; height: 40px; background: #ddd">
        <div style="position: absolute; left: 190px; width: 40px; height: 40px; background: #0ff"></div>
        <div id=handle style="position: absolute; left: 0; width: 40px; height: 40px; background: #f0f"></div>
      </div>
      <script>
        handle.onmousedown = ({ clientX: start }) => {
          let moves = 0;
          onmousemove = ({ clientX }) => { moves++; handle.style.left = `${clientX - start}px`; };
          onmouseup = () => {
            onmousemove = onmouseup = null;
            record('slid', moves > 1 && Math.abs(handle.offsetLeft - 190) < 5);
          };
        };
      </script>""";

  @ParameterizedTest
  @ValueSource(strings = {FOR_PHONES, ""})
  void tapsLandUprightOnItsSidePinchedAndWithTheDesktopZoomed(String viewport) {
    handOff(site.page("/", viewport + TARGET));
    phone.open(handoff);
    Wait.eventually(
        () -> assertThat(inTab("() => innerWidth")).isEqualTo(viewport.isEmpty() ? "640" : "390"));
    tapTheTarget(1);

    turnPhone(750, 342);
    tapTheTarget(2);

    turnPhone(390, 664);
    var before = phone.find(MAGENTA);
    phone.fingers().pinch(before.plus(-25, -25), 2.5);
    assertThat(phone.find(MAGENTA).distanceTo(before)).isGreaterThan(30);
    tapTheTarget(3);

    chromium.inWorker(
        "chrome.tabs.query({ url: '*://%s/*' }).then(([{ id }]) => chrome.tabs.setZoom(id, 1.5))"
            .formatted(site.host()));
    tapTheTarget(4);
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
  }

  private void turnPhone(int width, int height) {
    phone.setScreen(width, height);
    Wait.until(
        "a picture that fills the stage",
        () ->
            phone
                .field("The live page")
                .evaluate(
                    """
                    ({ width, height, parentElement: { clientWidth, clientHeight } }) =>
                      Math.abs(height / width - clientHeight / clientWidth) < 0.02 && innerWidth === %d"""
                        .formatted(width))
                .equals(true));
  }

  private void tapTheTarget(int count) {
    phone.tap(MAGENTA);
    Wait.eventually(() -> assertThat(site.recorded("miss")).hasSize(count));
    assertThat(Double.parseDouble(site.recorded("miss").get(count - 1))).isLessThan(5);
  }

  @Test
  void aPictureCaptchaInAFrameOfAnotherSite() {
    var captcha = sites.fresh("example.net");
    var tiles =
        captcha.page(
            "/",
            """
            <div style="display: grid; grid-template-columns: repeat(3, 70px); gap: 4px"></div>
            <script>
              const colours = { 2: '#f0f', 7: '#0ff' };
              for (let index = 0; index < 9; index++) {
                const tile = Object.assign(document.createElement('div'), { onclick: () => record('tile', index) });
                tile.style = `height: 70px; background: ${colours[index] ?? '#999'}`;
                document.querySelector('div').append(tile);
              }
            </script>""");
    openOnPhone(
        "<h1>Pick</h1><iframe src=%s style='margin: 30px; height: 260px'></iframe>"
            .formatted(tiles));

    phone.tap(MAGENTA);
    phone.tap(CYAN);

    awaitRecorded(captcha, "tile", "2", "7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSliderInAFrameOfAnotherSite(boolean isPinched) {
    var captcha = sites.fresh("example.net");
    openOnPhone(
        "<h1>Slide</h1><iframe src=%s></iframe><div style='height: 200vh'></div>"
            .formatted(captcha.page("/", SLIDER)));
    if (isPinched) {
      phone.fingers().pinch(phone.find(MAGENTA), 1.4);
    }

    phone.fingers().swipe(phone.find(MAGENTA), phone.find(CYAN));

    awaitRecorded(captcha, "slid", "true");
  }

  @ParameterizedTest
  @ValueSource(strings = {FOR_PHONES, ""})
  void thePageScrollsAsFarAsTheFingerMoves(String viewport) {
    var markup = "<h1>Long</h1><div style='height: 70vh'></div>%s<div style='height: 300vh'></div>";
    handOff(site.page("/", viewport + markup.formatted(patch(MAGENTA, "record('tap')"))));
    phone.open(handoff);
    var before = phone.find(MAGENTA);

    phone.fingers().swipe(new Point(250, 450), new Point(250, 250));

    Wait.eventually(
        () -> assertThat(phone.find(MAGENTA).distanceTo(before.plus(0, -200))).isLessThan(8));
    phone.tap(MAGENTA);
    awaitRecorded(site, "tap", "true");
  }

  @Test
  void aSwipeScrollsTheFrameUnderIt() {
    var other = sites.fresh("example.net");
    var text = "<p style='height: 380px; background: #0ff'>Terms</p>";
    var terms = other.page("/", text + patch(MAGENTA, "record('read')"));
    openOnPhone("<h1>Terms</h1><iframe src=%s style='height: 300px'></iframe>".formatted(terms));
    phone.find(CYAN);

    phone.fingers().swipe(new Point(150, 440), new Point(150, 240));

    phone.tap(MAGENTA);
    awaitRecorded(other, "read", "true");
  }

  @Test
  void aNativeDragEndsInThePage() {
    openOnPhone(
        """
        <h1>Sort</h1>
        <div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')"
          style="width: 60px; height: 60px; background: #f0f"></div>
        <div ondragover="event.preventDefault()" ondrop="record('dropped', event.dataTransfer.getData('text/plain'))"
          style="width: 90px; height: 90px; margin-top: 120px; background: #0ff"></div>""");

    phone.fingers().swipe(phone.find(MAGENTA), phone.find(CYAN));

    awaitRecorded(site, "dropped", "card");
  }
}
