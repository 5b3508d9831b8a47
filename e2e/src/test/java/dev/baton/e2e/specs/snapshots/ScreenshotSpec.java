package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Screenshots. The test pages draw in red whatever must be hidden, and a screenshot must have no
 * red.
 */
class ScreenshotSpec extends Spec {
  private static final Pattern NEXT = Pattern.compile("next_cursor: (\\S+)");
  private static final String STYLE =
      "<style>body { margin: 0; font: bold 40px sans-serif } .red { color: red; font: inherit }</style>";

  private static BufferedImage screenshot(AgentPage page, Object... arguments) {
    return page.call("browser_take_screenshot", arguments).image();
  }

  private static long pixels(BufferedImage image, Predicate<Color> test) {
    var all = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    return Arrays.stream(all).mapToObj(Color::new).filter(test).count();
  }

  private static boolean isRed(Color colour) {
    return colour.getRed() > colour.getGreen() + 80 && colour.getRed() > colour.getBlue() + 80;
  }

  private static boolean isBlue(Color colour) {
    return colour.getBlue() > colour.getGreen() + 80 && colour.getBlue() > colour.getRed() + 80;
  }

  private static void clickBlue(AgentPage page, BufferedImage image) {
    int width = image.getWidth();
    var blue =
        IntStream.range(0, width * image.getHeight())
            .filter(at -> isBlue(new Color(image.getRGB(at % width, at / width))))
            .toArray();
    page.call(
        "browser_click",
        "x",
        Arrays.stream(blue).map(at -> at % width).average().orElseThrow(),
        "y",
        Arrays.stream(blue).map(at -> at / width).average().orElseThrow());
  }

  @Test
  void aScreenshotOfABackgroundTabGivesClickableCoordinates() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <body style="height: 3000px"><h1>Top</h1>
                <div onclick="record('clicked', 1)"
                  style="position: absolute; left: 300px; top: 2900px; width: 20px; height: 20px; background: blue"></div>
                """));
    page.call("browser_scroll", "direction", "bottom");

    var image = screenshot(page);

    clickBlue(page, image);
    assertThat(site.recorded("clicked")).hasSize(1);
    assertThat(chromium.frontUrl()).doesNotContain(site.host());
  }

  @Test
  @OwnEnvironment(chromium = "--force-device-scale-factor=2")
  void aShrunkPictureCoversSecretsAndIsClickedInItsOwnPixelsAfterTheWorkerRestarts() {
    var page =
        agent.open(
            site.page(
                "/",
                STYLE
                    + """
                    <input class="red" autocomplete="one-time-code" value="902817"
                      style="opacity: 1 !important; margin: 40vh 0 0 50vw">
                    <div onclick="record('clicked', 1)"
                      style="position: fixed; left: 90%; top: 80%; width: 30px; height: 30px; background: blue"></div>
                    """));
    screenshot(page);
    chromium.inWorker(
        "chrome.tabs.query({url: '%s'}).then(([tab]) => chrome.tabs.setZoom(tab.id, 0.25))"
            .formatted(site.url("/")));
    Wait.until("the zoom", () -> page.attempt("browser_click", "x", 1, "y", 1).isError());

    var image = screenshot(page);
    chromium.stopWorker();
    awaitOffline();
    // Any tab event wakes the worker, sooner than its alarm would.
    person.visit("about:blank").close();
    awaitOnline();
    clickBlue(page, image);

    assertThat(image.getWidth()).isLessThanOrEqualTo(1568);
    assertThat(image.getWidth() * image.getHeight()).isBetween(900_000, 1_150_000);
    assertThat(pixels(image, ScreenshotSpec::isRed)).isZero();
    assertThat(site.recorded("clicked")).hasSize(1);
  }

  @Test
  void anElementIsCapturedAloneAndALongPageInParts() {
    var box =
        "<div id=box style='margin: 900px 40px; width: 120px; height: 80px; background: blue'></div>";
    var framed = sites.fresh("example.net").page("/", box);
    var page =
        agent.open(
            site.page(
                "/", "<div style='height: 9000px'></div><iframe src='" + framed + "'></iframe>"));

    var element = screenshot(page, "ref", "#box");
    var parts = parts(page);

    assertThat(List.of(element.getWidth(), element.getHeight())).containsExactly(120, 80);
    assertThat(pixels(element, ScreenshotSpec::isBlue)).isGreaterThan(110 * 70);
    assertThat(parts.get(0).text()).contains("part 1 of " + parts.size(), "x and y do not apply");
    assertThat(parts)
        .map(Reply::image)
        .allMatch(image -> image.getWidth() * image.getHeight() <= 1_150_000)
        .allMatch(image -> image.getWidth() > 800);
    assertThat(pixels(parts.get(parts.size() - 1).image(), ScreenshotSpec::isBlue)).isPositive();
  }

  private static List<Reply> parts(AgentPage page) {
    var parts = new ArrayList<>(List.of(page.call("browser_take_screenshot", "full_page", true)));
    for (var cursor = NEXT.matcher(page.latest().text());
        cursor.find();
        cursor = NEXT.matcher(page.latest().text())) {
      parts.add(page.call("browser_take_screenshot", "cursor", cursor.group(1)));
    }
    return parts;
  }

  @Test
  void secretsTheirCopiesAndUngrantedFramesAreCovered() {
    var ungranted = sites.at("localhost").page("/", "<body style='background: red'>");
    var granted =
        sites
            .fresh("example.net")
            .page(
                "/",
                STYLE
                    + "<input class=red autocomplete=cc-csc value=739 size=3><span style='color: blue'>Open</span>");
    var page =
        agent.open(
            site.page(
                "/",
                STYLE
                    + """
                    <input class="red" autocomplete="one-time-code" id="code" style="opacity: 1 !important">
                    <script>code.value = '902817'</script>
                    <input class="red" value="902817">
                    <p>Code <span class="red">902<b>817</b></span></p>
                    <iframe src="%s"></iframe> <iframe src="%s" style="transform: scale(.8)"></iframe>
                    <iframe src="data:text/html,<body bgcolor=red>"></iframe>
                    <p class="red" style="margin-top: 1500px; text-align: center">902817</p>
                    """
                        .formatted(ungranted, granted)));

    for (var image : List.of(screenshot(page), screenshot(page, "full_page", true))) {
      assertThat(pixels(image, ScreenshotSpec::isRed)).isZero();
      assertThat(pixels(image, ScreenshotSpec::isBlue)).isPositive();
    }
    assertThat(parts(page)).allMatch(part -> pixels(part.image(), ScreenshotSpec::isRed) == 0);
    assertThat(pixels(screenshot(page, "ref", "p.red"), ScreenshotSpec::isRed)).isZero();
  }

  @Test
  void thePageIsLeftAsItWas() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <input type="password" id="word"> s3cret-w0rd <script>word.value = 's3cret-w0rd'</script>
                <button onclick="record('left', document.getAnimations().length + CSS.highlights.size
                  + document.adoptedStyleSheets.length)">Count</button>
                """));

    screenshot(page);
    page.click("text=Count");

    assertThat(site.recorded("left")).containsExactly("0");
  }

  @Test
  void theBannerIsNotInThePicture() {
    var page = agent.open(site.page("/", "<body style='background: blue; color: blue'>Blue"));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    person.banner(tab).press("Done");
    handoff.outcome();
    Wait.until("the banner to stay", () -> person.banner(tab).offers("Take over"));

    assertThat(pixels(screenshot(page), colour -> !isBlue(colour))).isZero();
    Wait.until("the banner to be back", () -> person.banner(tab).offers("Take over"));
  }
}
