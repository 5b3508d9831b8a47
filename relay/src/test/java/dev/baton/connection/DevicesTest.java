package dev.baton.connection;

import static dev.baton.fixture.SimulatedBrowser.device;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.baton.fixture.Operator;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.TestRelay;
import dev.baton.protocol.Device;
import dev.baton.protocol.DeviceId;
import dev.baton.protocol.FromRelay;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The relay's copy of the browsers' devices, and what the operator does with it. */
class DevicesTest extends TestRelay {
  private static final Device PIXEL = device(1, "Pixel");
  private static final Device TABLET = device(2, "Tablet");

  private static Device usedAt(Device device, long time) {
    return new Device(device.id(), device.name(), device.addedAt(), time);
  }

  private List<String> listedNames() {
    return relay.cli("device", "list").findValuesAsText("name");
  }

  private List<String> audited() {
    return Streams.stream(relay.audit("--action", "device"))
        .map(
            entry ->
                String.join(
                    " ",
                    entry.get("actor").asText(),
                    entry.get("action").asText(),
                    entry.get("subject").asText()))
        .toList();
  }

  @Test
  void theListFollowsTheBrowsersReportsAndEachChangeIsAuditedOnce() {
    assertThat(browser.connectWithDevices(PIXEL).servesDevices()).isTrue();
    browser.reportDevices(usedAt(PIXEL, 2_000_000), TABLET);
    browser.connect();

    assertThat(relay.cli("device", "list"))
        .extracting(JsonNode::toString)
        .containsExactly(
            """
            {"name":"Pixel","browser":"laptop","workspace":"default","added":"1970-01-01T00:16:40Z","last_used":"1970-01-01T00:33:20Z","id":"d_000000000001"}""",
            """
            {"name":"Tablet","browser":"laptop","workspace":"default","added":"1970-01-01T00:16:40Z","id":"d_000000000002"}""");
    assertThat(relay.run("device", "list").out()).contains("LAST_USED", "never");

    browser.reportDevices(TABLET);
    assertThat(listedNames()).containsExactly("Tablet");
    assertThat(audited())
        .containsExactly(
            "laptop device.add Pixel",
            "laptop device.use Pixel",
            "laptop device.add Tablet",
            "laptop device.remove Pixel");
  }

  @Test
  void anOldExtensionsHelloLeavesTheListAlone() {
    browser.connectWithDevices(PIXEL);
    browser.devices = null;
    browser.connect();

    assertThat(listedNames()).containsExactly("Pixel");
  }

  @Test
  void aReportIsCleanedAndBounded() {
    browser.connectWithDevices(
        new Device(new DeviceId("../x"), "bad id", 1, null),
        usedAt(device(1, "bad time"), Long.MAX_VALUE),
        device(2, "a\u001b[2J\u202e\nb"),
        device(2, "twice"),
        device(3, "😀".repeat(500)),
        device(4, " \t"));
    assertThat(listedNames()).containsExactly("a [2J  b", "😀".repeat(40), "Phone");

    browser.reportDevices(
        IntStream.range(0, 500).mapToObj(i -> device(i, "phone")).toArray(Device[]::new));
    assertThat(listedNames()).hasSize(20);
  }

  @Test
  void aBrowserCannotTouchAnothersDevices() {
    relay.cli("workspace", "add", "sales");
    var other = new SimulatedBrowser(relay, "--workspace", "sales");
    browser.connectWithDevices(PIXEL);

    other.connectWithDevices(device(1, "Renamed"));
    assertThat(relay.cli("device", "list", "--workspace", "default").findValuesAsText("name"))
        .containsExactly("Pixel");

    relay.cli("device", "revoke", PIXEL.id().value());
    other.reportDevices();
    assertThat(browser.connect().roster().revokedDevices()).containsExactly(PIXEL.id());
  }

  @Test
  void aRevocationIsPushedAndRepeatedUntilTheExtensionHasDroppedTheDevice() {
    browser.connectWithDevices(PIXEL, TABLET);
    relay.advanceOneSecond();
    browser.sync();
    browser.socket.frames.clear();

    relay.cli("device", "revoke", "pixel");
    assertThat(listedNames()).containsExactly("Tablet");
    relay.advanceOneSecond();
    assertThat(browser.socket.first(FromRelay.RosterChanged.class).roster().revokedDevices())
        .containsExactly(PIXEL.id());

    relay.restart();
    assertThat(browser.connect().roster().revokedDevices()).containsExactly(PIXEL.id());
    assertThat(listedNames()).containsExactly("Tablet");
    assertThat(browser.connectWithDevices(TABLET).roster().revokedDevices()).isEmpty();
    assertThat(audited()).contains("cli device.revoke Pixel", "laptop device.remove Pixel");
  }

  @Test
  void anUnknownOrAmbiguousNameRevokesNothing() {
    browser.connectWithDevices(PIXEL, device(2, "Pixel"));

    assertThat(relay.run("device", "revoke", "Pixel").err())
        .contains("Several devices", "d_000000000001, d_000000000002");
    assertThat(relay.run("device", "revoke", "iPhone").err()).contains("no device named iPhone");
    assertThat(listedNames()).hasSize(2);
  }

  @Test
  void devicesGoWithTheirBrowser() {
    browser.connectWithDevices(PIXEL);

    relay.cli("browser", "revoke", "laptop");

    assertThat(relay.run("device", "list").out()).startsWith("No devices.");
  }

  @Test
  void theConsoleShowsADevicesNameAsTextAndRevokesIt() {
    browser.connectWithDevices(device(1, "<b>Pixel</b>"));
    var operator = Operator.signIn(relay);

    Document page = operator.page("/browsers");
    assertThat(page.expectFirst("#devices tbody tr").text())
        .contains("<b>Pixel</b>", "laptop", "never");
    operator.submit(page.expectFirst("#devices dialog form"));

    assertThat(operator.page("/browsers").select("#devices tr")).isEmpty();
    assertThat(browser.connect().roster().revokedDevices()).containsExactly(PIXEL.id());
    assertThat(audited()).contains("console device.revoke <b>Pixel</b>");
  }

  @Test
  void aRestoreKeepsPendingRevocationsAndListsTheOtherDevices(@TempDir Path folder) {
    String backup = folder.resolve("baton.backup").toString();
    Device newer = device(3, "Newer");
    browser.connectWithDevices(PIXEL, TABLET);
    relay.cli("backup", backup);
    browser.reportDevices(PIXEL, TABLET, newer, device(4, "Newest"));
    relay.close();
    relay.cli("device", "revoke", "Pixel");
    relay.cli("device", "revoke", "Newer");

    JsonNode restored = relay.cli("restore", backup, "--force");
    relay.start();

    assertThat(restored.get("credentials").findValuesAsText("revoke"))
        .filteredOn(command -> command.contains("device revoke"))
        .singleElement()
        .asString()
        .contains(TABLET.id().value());
    assertThat(restored.get("lost")).isEmpty();
    assertThat(browser.connect().roster().revokedDevices()).containsExactly(PIXEL.id(), newer.id());
    assertThat(listedNames()).containsExactly("Tablet", "Newest");
  }
}
