package dev.baton.connection;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.baton.access.Browser;
import dev.baton.access.DeviceStore;
import dev.baton.access.StoredDevice;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.protocol.Device;
import dev.baton.protocol.DeviceId;
import dev.baton.protocol.Protocol;
import dev.baton.store.Database;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies the devices that a browser reports to the database, and audits what changed. */
record DeviceReports(Database database, DeviceStore store, Audit audit) {
  private static final Pattern WELL_FORMED_ID = Pattern.compile("d_[A-Za-z0-9]{12,60}");
  private static final long LATEST_TIME = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

  /** Call it in a transaction. */
  void replaceAll(Browser browser, List<Device> reported) {
    Map<DeviceId, Device> current = wellFormed(reported);
    Map<DeviceId, StoredDevice> before =
        Maps.uniqueIndex(store.listWithRevoked(browser.id()), StoredDevice::id);
    for (StoredDevice stored : before.values()) {
      if (!current.containsKey(stored.id())) {
        store.delete(stored);
        record(browser, "device.remove", stored);
      }
    }
    current.values().forEach(device -> store.put(browser.id(), device));
    for (StoredDevice device : store.listWithRevoked(browser.id())) {
      StoredDevice earlier = before.get(device.id());
      if (earlier == null) {
        record(browser, "device.add", device);
      }
      long usedBefore =
          earlier == null ? device.addedAt() : requireNonNullElse(earlier.lastUsedAt(), 0L);
      if (requireNonNullElse(device.lastUsedAt(), 0L) > usedBefore) {
        record(browser, "device.use", device);
      }
    }
  }

  /** Skips what is malformed or too much: refusing a hello would lock the browser out. */
  private static Map<DeviceId, Device> wellFormed(List<Device> reported) {
    var devices = new LinkedHashMap<DeviceId, Device>();
    for (Device device : reported) {
      if (devices.size() < Protocol.MAX_DEVICES
          && device != null
          && WELL_FORMED_ID.matcher(device.id().value()).matches()
          && isPlausible(device.addedAt())
          && isPlausible(device.lastUsedAt())) {
        devices.putIfAbsent(device.id(), device);
      }
    }
    return devices;
  }

  private static boolean isPlausible(@Nullable Long time) {
    return time == null || (time >= 0 && time <= LATEST_TIME);
  }

  private void record(Browser browser, String action, StoredDevice device) {
    database.afterCommit(
        () ->
            audit.record(
                AuditEvent.of(Actor.browser(browser.id(), browser.name()), action)
                    .withWorkspace(browser.workspaceId())
                    .withSubject(device.name())
                    .withDetail(device.id().value())));
  }
}
