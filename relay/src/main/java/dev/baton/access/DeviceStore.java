package dev.baton.access;

import static java.util.stream.Collectors.joining;

import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Device;
import dev.baton.protocol.DeviceId;
import dev.baton.protocol.Protocol;
import dev.baton.store.Database;
import java.util.List;
import java.util.Map;

/**
 * The relay's copy of each browser's devices, for the operator to see and revoke. It gives no
 * device access: only the extension does.
 */
public final class DeviceStore {
  private static final String IN_USE =
      "NOT revoked AND browser_id IN (SELECT id FROM browser WHERE NOT revoked)";

  private final Database database;

  DeviceStore(Database database) {
    this.database = database;
  }

  /** Adds a device that the browser reported, or updates it. A revoked device stays revoked. */
  public void put(BrowserId browserId, Device device) {
    database.update(
"""
INSERT INTO device (browser_id, id, name, added_at, last_used_at)
VALUES (:browserId, :id, :name, :addedAt, :lastUsedAt)
ON CONFLICT (browser_id, id) DO UPDATE SET name = :name, added_at = :addedAt, last_used_at = :lastUsedAt
""",
        update ->
            update
                .bind("browserId", browserId)
                .bind("id", device.id())
                .bind(
                    "name",
                    NameRules.printable(device.name(), Protocol.MAX_DEVICE_NAME_LENGTH)
                        .orElse("Phone"))
                .bind("addedAt", device.addedAt())
                .bind("lastUsedAt", device.lastUsedAt()));
  }

  public void delete(StoredDevice device) {
    database.update(
        "DELETE FROM device WHERE browser_id = :browserId AND id = :id",
        update -> update.bindMethods(device));
  }

  public void revoke(StoredDevice device) {
    database.update(
        "UPDATE device SET revoked = TRUE WHERE browser_id = :browserId AND id = :id",
        update -> update.bindMethods(device));
  }

  /** The devices in use, of every browser. */
  public List<StoredDevice> list() {
    return where(IN_USE, Map.of());
  }

  /** The devices in use, of a browser that is not revoked. */
  public List<StoredDevice> listIn(BrowserId browserId) {
    return listWithRevoked(browserId).stream().filter(device -> !device.revoked()).toList();
  }

  public List<StoredDevice> listWithRevoked(BrowserId browserId) {
    return where("browser_id = :id", Map.of("id", browserId));
  }

  List<DeviceId> revokedIn(BrowserId browserId) {
    return listWithRevoked(browserId).stream()
        .filter(StoredDevice::revoked)
        .map(StoredDevice::id)
        .toList();
  }

  /**
   * The device with that id, or else the only one with that name. Copies of a browser's profile
   * have the same device, so an id can give one row for each.
   */
  public List<StoredDevice> getNamed(String nameOrId) {
    List<StoredDevice> byId = where("id = :id AND " + IN_USE, Map.of("id", nameOrId));
    if (!byId.isEmpty()) {
      return byId;
    }
    List<StoredDevice> byName = where("name = :name AND " + IN_USE, Map.of("name", nameOrId));
    if (byName.isEmpty()) {
      throw FailureException.invalid(
          "There is no device named " + nameOrId + ". See: baton device list");
    }
    if (byName.size() > 1) {
      throw FailureException.invalid(
          "Several devices have that name. Give the id of one: %s. See: baton device list"
              .formatted(
                  byName.stream()
                      .limit(20)
                      .map(device -> device.id().value())
                      .collect(joining(", "))));
    }
    return byName;
  }

  private List<StoredDevice> where(String condition, Map<String, ?> values) {
    return database.query(
        "SELECT * FROM device WHERE " + condition + " ORDER BY added_at, id",
        query -> query.bindMap(values).mapTo(StoredDevice.class).list());
  }
}
