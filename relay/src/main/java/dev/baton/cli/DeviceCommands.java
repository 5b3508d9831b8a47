package dev.baton.cli;

import com.google.common.collect.Maps;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.access.StoredDevice;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.admin.QrPicture;
import dev.baton.managed.ExtensionCopy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton device}. */
@CommandLine.Command(
    name = "device",
    description = "Add, list and revoke the phones that can finish handoffs.")
final class DeviceCommands {
  private final CommandContext context;

  DeviceCommands(CommandContext context) {
    this.context = context;
  }

  @CommandLine.Command(
      description =
          "Print a link and a QR code that add a phone to a managed browser. They are good once, for 10 minutes.")
  void add(
      @Option(
              names = "--browser",
              paramLabel = "NAME",
              required = true,
              description = "A managed browser.")
          String name) {
    context.withExistingData(
        admin -> {
          ManagedBrowserAdmin managed = admin.managedBrowsers();
          Browser browser = managed.getNamed(name);
          String link = managed.inviteDevice(browser, admin.relayUrl(), context.clock.instant());
          context.print(
              Map.of("link", link),
              """
              %s

              Scan the code with the phone, or open this link there, and press Add this phone.
              It is good once, for %d minutes. Whoever uses it can finish the handoffs of %s.

                %s
              %s"""
                  .formatted(
                      new QrPicture(link).toText(),
                      ExtensionCopy.INVITATION_TTL.toMinutes(),
                      browser.name(),
                      link,
                      context.warningUnlessRunning(admin)));
        });
  }

  @CommandLine.Command(description = "List the devices, as their browsers last reported them.")
  void list(@Mixin WorkspaceOption workspace) {
    context.readData(
        admin -> {
          AccessStores access = admin.access();
          LongPredicate shown = workspace.filter(access);
          var rows = new ArrayList<Map<String, Object>>();
          var jsonRows = new ArrayList<Map<String, Object>>();
          for (StoredDevice device : access.devices().list()) {
            Browser browser = access.browsers().get(device.browserId());
            if (shown.test(browser.workspaceId())) {
              Map<String, Object> row = rowOf(device, browser, access);
              rows.add(row);
              jsonRows.add(
                  Maps.filterKeys(
                      row, key -> device.lastUsedAt() != null || !key.equals("last_used")));
            }
          }
          context.print(
              jsonRows,
              rows.isEmpty()
                  ? "No devices. A person adds one with \"Add a phone\" in Baton's popup. For a managed browser, run: "
                      + context.suggestedCommand("device add --browser NAME")
                  : Table.of(rows));
        });
  }

  private static Map<String, Object> rowOf(
      StoredDevice device, Browser browser, AccessStores access) {
    var row = new LinkedHashMap<String, Object>();
    row.put("name", device.name());
    row.put("browser", browser.name());
    row.put("workspace", access.workspaces().get(browser.workspaceId()).name());
    row.put("added", timeOf(device.addedAt()));
    row.put(
        "last_used",
        Optional.ofNullable(device.lastUsedAt()).map(DeviceCommands::timeOf).orElse("never"));
    row.put("id", device.id());
    return row;
  }

  private static String timeOf(long millis) {
    return Instant.ofEpochSecond(millis / 1000).toString();
  }

  @CommandLine.Command(
      description = "Revoke a device: its browser drops it, now or when it is next online.")
  void revoke(
      @Parameters(paramLabel = "DEVICE", description = "Its id, or a name that no other has.")
          String nameOrId) {
    context.withExistingData(
        admin -> {
          List<StoredDevice> devices = admin.access().devices().getNamed(nameOrId);
          devices.forEach(admin.accessAdmin()::revoke);
          context.print(
              Map.of("revoked", true), "Revoked the device " + devices.get(0).name() + ".");
        });
  }
}
